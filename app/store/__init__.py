"""Keeping sessions: their format, the two stores, and the Flask-Session interface."""
