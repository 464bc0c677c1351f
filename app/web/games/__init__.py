"""Starting a game, saved games, and who plays."""
