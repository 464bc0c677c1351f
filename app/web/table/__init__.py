"""The table, and every move made at it."""
