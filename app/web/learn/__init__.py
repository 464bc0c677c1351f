"""The chart, the counting page and the drills."""
