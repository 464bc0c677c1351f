"""The rounds played, and their exports."""
