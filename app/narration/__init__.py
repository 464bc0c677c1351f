"""The game in words. The engine and the coach give codes and figures; only this says them."""

from .cards import display_hand

__all__ = ["display_hand"]
