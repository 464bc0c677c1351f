"""The Flask app: six blueprints, and the modules that they share."""
