"""The table, and all that is pressed on it."""
