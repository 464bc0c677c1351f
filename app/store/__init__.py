"""Keeping tables: what is stored, its format, the two stores, and the Flask-Session interface."""
