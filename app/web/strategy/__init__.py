"""The basic-strategy chart, with a player's mistakes laid over it."""
