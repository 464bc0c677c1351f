"""Playing on several screens."""
