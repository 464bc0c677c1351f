"""Drills on the chart. They touch no table."""
