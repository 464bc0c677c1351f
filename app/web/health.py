"""The route for load balancers and Docker."""

from flask import Blueprint, Response

from . import current, rates

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
def healthz() -> Response:
    current.store().check()
    rates.check()
    return Response("ok\n", mimetype="text/plain")
