"""Drills on the count. They touch no table."""
