"""Keeping games: their format, the two stores, the repository, and the Flask-Session interface."""
