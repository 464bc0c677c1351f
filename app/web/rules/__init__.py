"""The rules, as they are at this table."""
