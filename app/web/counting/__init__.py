"""How to count cards, and what the count changes."""
