"""Pages of a log, newest first."""

from typing import NamedTuple

from flask import abort, request

from .fields import whole_number


class Paging(NamedTuple):
    number: int
    last: int
    numbers: range
    """Of its records, oldest first."""


def requested_page(log: range, size: int) -> Paging:
    number = whole_number(request.args.get("page") or "1")
    last = max(1, -(-len(log) // size))
    if number is None or not 1 <= number <= last:
        abort(404)
    stop = len(log) - (number - 1) * size
    return Paging(number, last, log[max(0, stop - size) : stop])
