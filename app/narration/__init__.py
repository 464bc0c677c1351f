"""Puts the codes and figures from the engine and the coach into the reader's language."""

from .cards import display_hand

__all__ = ["display_hand"]
