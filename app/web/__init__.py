"""The Flask app: routes, forms, pages and request guards."""
