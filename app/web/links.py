"""The address at which a phone can open this site, or the reason why there is none."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import segno
from markupsafe import Markup
from werkzeug import Request
from werkzeug.sansio.utils import host_is_trusted
from werkzeug.urls import iri_to_uri

from ..addresses import Address, http_url, network_addresses, url_host


@dataclass(frozen=True)
class Unreachable:
    cause: str
    """forwarded, not-listening, no-network or untrusted."""
    remedy: str = ""
    """The command to run, the setting to make, or the address to trust."""


def site_url(request: Request, settings: Mapping[str, Any]) -> str | Unreachable:
    """Return the site's URL for a phone, with no final slash, or the reason why there is none."""
    if settings["PUBLIC_URL"]:
        return str(settings["PUBLIC_URL"])
    prefix = iri_to_uri(request.script_root)
    # request.host is empty for a name with an underscore.
    host = request.host or request.headers.get("Host", "")
    if not _is_this_machine(urlsplit(f"//{host}").hostname or ""):
        return f"{request.scheme}://{host}{prefix}"
    if settings["PROXY_HOPS"] or not _is_this_machine(request.remote_addr or ""):
        # This machine's addresses may not be those of the one that the browser is on.
        return Unreachable("forwarded", "BLACKJACK_PUBLIC_URL")

    name, port = request.server or ("", None)
    bound = _address(name)
    if bound is None or bound.is_loopback or port is None:
        return Unreachable("not-listening", _command(request, port))
    addresses = _listening_on(bound)
    if not addresses:
        return Unreachable("no-network")
    for address in addresses:
        if host_is_trusted(url_host(address), settings["TRUSTED_HOSTS"]):
            return http_url(address, port, request.scheme) + prefix
    return Unreachable("untrusted", url_host(addresses[0]))


def _listening_on(bound: Address) -> list[Address]:
    if not bound.is_unspecified:
        return [bound]
    return [address for address in network_addresses() if address.version == bound.version]


def _command(request: Request, port: int | None) -> str:
    software = request.environ.get("SERVER_SOFTWARE")
    program, usual = ("blackjack serve", 8000) if software == "waitress" else ("flask run", 5000)
    command = f"{program} --host 0.0.0.0"
    return f"{command} --port {port}" if software and port not in (usual, None) else command


def _is_this_machine(name: str) -> bool:
    if address := _address(name):
        return address.is_loopback or address.is_unspecified
    return name.lower().rstrip(".").rpartition(".")[2] in ("localhost", "")


def _address(name: str) -> Address | None:
    try:
        address = ip_address(name)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


class WayIn:
    """An invitation's code, and its link and QR code if a phone could open them."""

    def __init__(self, code: str, site: str | Unreachable) -> None:
        self.code = code
        self.link = f"{site}/at/{code}" if isinstance(site, str) else None
        self.unreachable = site if isinstance(site, Unreachable) else None

    @property
    def qr(self) -> Markup | None:
        return qr_code(self.link) if self.link else None


@lru_cache(maxsize=256)  # A host's table shows it again after every move.
def qr_code(link: str) -> Markup:
    """Return the link's QR code as an SVG that scales to its box."""
    code = segno.make_qr(link, error="m")
    return Markup(code.svg_inline(light="#fff", omitsize=True, svgclass=None, lineclass=None))
