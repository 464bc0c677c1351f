"""A link as a picture that a phone's camera reads."""

import segno
from markupsafe import Markup


def qr_code(link: str) -> Markup:
    """An SVG that takes the size of its box: dark on white, with the standard quiet zone."""
    code = segno.make_qr(link, error="m")
    return Markup(code.svg_inline(light="#fff", omitsize=True, svgclass=None, lineclass=None))
