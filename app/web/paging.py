"""Pages of a log, newest first."""

from typing import NamedTuple

from werkzeug.exceptions import NotFound

from .forms import whole_number


class Paging(NamedTuple):
    number: int
    last: int
    numbers: range
    """The numbers of the page's records, oldest first."""


def page_of(log: range, size: int, asked: str | None) -> Paging:
    number = whole_number(asked or "1")
    last = max(1, -(-len(log) // size))
    if number is None or not 1 <= number <= last:
        raise NotFound
    stop = len(log) - (number - 1) * size
    return Paging(number, last, log[max(0, stop - size) : stop])
