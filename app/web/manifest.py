"""What a phone needs to put the game on its home screen."""

from flask import Blueprint, Response, jsonify, url_for

blueprint = Blueprint("manifest", __name__)

_NIGHT = "#101a17"
_ICONS = {192: "any", 512: "any maskable"}


@blueprint.get("/manifest.webmanifest")
def show() -> Response:
    response = jsonify(
        name="Hotseat Blackjack",
        short_name="Blackjack",
        start_url=url_for("table.show"),
        scope=url_for("table.show"),
        display="standalone",
        background_color=_NIGHT,
        theme_color=_NIGHT,
        icons=[
            {
                "src": url_for("static", filename=f"img/icon-{size}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for size, purpose in _ICONS.items()
        ],
    )
    response.mimetype = "application/manifest+json"
    return response
