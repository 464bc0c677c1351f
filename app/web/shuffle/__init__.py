"""Checking finished shoes against their keys."""
