"""Finished rounds and shoes, and their exports."""
