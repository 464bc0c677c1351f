"""Renaming, joining and leaving."""
