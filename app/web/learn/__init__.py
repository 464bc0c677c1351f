"""The course: its lessons, the chart, the counting page and the drills."""
