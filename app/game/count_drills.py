"""Drills in counting cards."""

from msgspec import Struct


class CountProgress(Struct, frozen=True):
    pass
