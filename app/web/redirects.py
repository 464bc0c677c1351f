"""The answer to every POST that needs no correction."""

from flask import Response, request


def to_table(notice: str = "") -> Response:
    """A notice travels as a code in the query, since flashing it would make a GET write."""
    query = f"?notice={notice}" if notice else ""
    return Response(status=303, headers={"Location": f"{request.script_root}/{query}"})
