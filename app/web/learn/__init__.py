"""The course: its lessons, the chart, the counting page and the drills."""

from . import course_routes, drill_routes
from .shared import blueprint

__all__ = ["blueprint", "course_routes", "drill_routes"]
