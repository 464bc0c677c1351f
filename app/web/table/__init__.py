"""The table's page and its buttons."""
