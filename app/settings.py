"""The settings: read from a mapping and the environment, checked, and given their defaults."""

import os
import re
from collections.abc import Callable, Mapping
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

import click
import limits
import platformdirs
from flask import Config
from werkzeug.sansio.utils import host_is_trusted
from werkzeug.urls import iri_to_uri

from .engine import parse_cards
from .engine.cards import Card

_NO = {"false", "0", "no", "off", "none", ""}
_YES = {"true", "1", "yes", "on"}
_LONGEST_LIFETIME = timedelta(days=365_000)
_DEFAULTS = {
    "DATA_DIR": None,
    "REDIS_URL": None,
    "REDIS_CHECK": True,
    "STACKED_CARDS": None,
    "NEW_TABLE_LIMIT": "60/minute",
    "PATIENCE": 30,
    "PROXY_HOPS": 0,
    "PUBLIC_URL": None,
    "TRUSTED_HOSTS": None,
    "PERMANENT_SESSION_LIFETIME": timedelta(days=400),
    "SESSION_COOKIE_NAME": "blackjack",
    "SESSION_COOKIE_DOMAIN": None,
    "SESSION_COOKIE_PATH": None,
    "SESSION_COOKIE_HTTPONLY": True,
    "SESSION_COOKIE_SAMESITE": "Lax",
    "SESSION_COOKIE_SECURE": False,
    "SESSION_COOKIE_PARTITIONED": False,
}


class SettingError(click.ClickException, ValueError):
    """A ValueError that `blackjack` and `flask run` both show as one line."""

    def __init__(self, name: str, problem: object) -> None:
        super().__init__(f"The setting {name} is wrong: {problem}")


def read_settings(overrides: Mapping[str, Any]) -> dict[str, Any]:
    settings = Config("", _DEFAULTS)
    settings.from_prefixed_env("BLACKJACK")
    for name in _PARSERS:
        # Flask reads JSON, which would make the folder 2024.10 the number 2024.1.
        if isinstance(settings[name], int | float):
            settings[name] = os.environ.get(f"BLACKJACK_{name}", settings[name])
    settings.update(overrides)
    for name in _PARSERS:
        settings[name] = read_setting(name, settings[name])
    _check_cookie_is_accepted(settings)
    return settings


def read_setting(name: str, value: object) -> Any:
    if isinstance(value, timedelta):
        value = int(value.total_seconds())
    if name == "TRUSTED_HOSTS" and isinstance(value, list | tuple | set | frozenset):
        value = ",".join(map(str, value))
    try:
        return _PARSERS[name]("" if value is None else str(value).strip())
    except (ValueError, RuntimeError) as error:
        raise SettingError(name, error) from None


def _check_cookie_is_accepted(settings: Mapping[str, Any]) -> None:
    """Raise if the cookie's settings are ones that browsers would silently reject."""
    name = settings["SESSION_COOKIE_NAME"].lower()
    needs_secure = {
        "SESSION_COOKIE_SAMESITE": settings["SESSION_COOKIE_SAMESITE"] == "None",
        "SESSION_COOKIE_PARTITIONED": settings["SESSION_COOKIE_PARTITIONED"],
        "SESSION_COOKIE_NAME": name.startswith(("__secure-", "__host-")),
    }
    for setting, does in needs_secure.items():
        if does and not settings["SESSION_COOKIE_SECURE"]:
            problem = f"browsers accept {settings[setting]} only with SESSION_COOKIE_SECURE."
            raise SettingError(setting, problem)
    if name.startswith("__host-"):
        path = settings["SESSION_COOKIE_PATH"] or settings.get("APPLICATION_ROOT", "/")
        if path != "/":
            problem = f"a __Host- cookie needs the path /, not {path!r}. Set SESSION_COOKIE_PATH=/."
            raise SettingError("SESSION_COOKIE_NAME", problem)
        if settings["SESSION_COOKIE_DOMAIN"]:
            problem = "a __Host- cookie may have no domain. Leave out SESSION_COOKIE_DOMAIN."
            raise SettingError("SESSION_COOKIE_NAME", problem)


def _says_no(text: str) -> bool:
    return text.lower() in _NO


def _yes_or_no(text: str) -> bool:
    if text.lower() not in _YES | _NO:
        raise ValueError(f"write true or false, not {text!r}.")
    return not _says_no(text)


def _cookie_name(text: str) -> str:
    if not re.fullmatch(r"(?!\d+$)[\w!#$%&'*+.^`|~-]+", text, re.ASCII):
        raise ValueError(f"write a word in ASCII letters, digits, - and _, not {text!r}.")
    return text


def _cookie_path(text: str) -> str | None:
    if _says_no(text):
        return None
    if not text.startswith("/") or ";" in text:
        raise ValueError(f"write a path that starts with /, not {text!r}.")
    return text


def _cookie_domain(text: str) -> str | None:
    if _says_no(text):
        return None
    if not re.fullmatch(r"\.?[\w-]{1,63}(\.[\w-]{1,63})*(:\d+)?", text):
        raise ValueError(f"write a host's name, such as cards.example, not {text!r}.")
    return text


def _lifetime(text: str) -> timedelta:
    longest = int(_LONGEST_LIFETIME.total_seconds())
    if not text.isdecimal() or not 0 < int(text) <= longest:
        raise ValueError(f"write a whole number of seconds from 1 to {longest}, not {text!r}.")
    return timedelta(seconds=int(text))


def _same_site(text: str) -> str | None:
    if text.title() in ("Lax", "Strict", "None"):
        return text.title()
    if not _says_no(text):
        raise ValueError(f"write Lax, Strict or None, not {text!r}.")
    return None


def _data_dir(text: str) -> Path:
    if _says_no(text):
        return platformdirs.user_data_path("hotseat-blackjack", appauthor=False)
    return Path(text).expanduser().absolute()


def _redis_url(text: str) -> str | None:
    if _says_no(text):
        return None
    url = urlsplit(text)
    if url.scheme not in ("redis", "rediss", "unix"):
        raise ValueError("it must start with redis://, rediss:// or unix://.")
    if url.scheme != "unix" and not re.fullmatch(r"/?|/[0-9]+/?", url.path):
        raise ValueError("its path must be a database's number, as in redis://host:port/1.")
    if options := parse_qs(url.query).keys() & {"decode_responses", "encoding"}:
        raise ValueError(f"games are stored as bytes, so leave out {' and '.join(options)}.")
    return text


def _stacked_cards(text: str) -> tuple[Card, ...]:
    return () if _says_no(text) else parse_cards(text)


def _rate_limit(text: str) -> str | None:
    if _says_no(text):
        return None
    try:
        limits.parse_many(text)
    except ValueError:
        raise ValueError(f"write a rate such as 60/minute, or off, not {text!r}.") from None
    return text


def _patience(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = -1
    if not 0 <= seconds <= 3600:
        raise ValueError("give a number of seconds from 0 to 3600.")
    return seconds


def _proxy_hops(text: str) -> int:
    if _says_no(text):
        return 0
    if not text.isdecimal():
        raise ValueError(f"write how many proxies are in front (0 or more), not {text!r}.")
    return int(text)


def _public_url(text: str) -> str | None:
    if _says_no(text):
        return None
    url = urlsplit(text)
    if url.scheme not in ("http", "https") or not url.hostname or url.port == 0:
        raise ValueError(f"write an address such as https://cards.example, not {text!r}.")
    if re.search(r"[\s?#]", text) or "@" in url.netloc:
        raise ValueError("it may have a port and a path, but no user, query, fragment or space.")
    return iri_to_uri(text).rstrip("/")


def _trusted_hosts(text: str) -> list[str] | None:
    hosts = text.lower().replace(",", " ").split()
    if _says_no(text) or not hosts:
        return None
    for host in hosts:
        if not re.fullmatch(r"\.?[\w-]+(\.[\w-]+)*\.?(:\d+)?|\[?[0-9a-f.]*:[0-9a-f.:]+\]?", host):
            raise ValueError(f"write hosts' names, such as localhost,cards.example, not {host!r}.")
    # Some versions of Werkzeug match no IPv6 address, and others let one stand for all.
    hosts = [host for host in hosts if host.count(":") < 2]
    if not a_trusted_host(hosts):
        raise ValueError("Flask cannot match an IPv6 address, or a name with an underscore.")
    return hosts


def a_trusted_host(hosts: list[str]) -> str | None:
    """Return a Host header that Flask accepts, given this TRUSTED_HOSTS."""
    headers = (host.removeprefix(".").encode("idna").decode() for host in hosts)
    return next((header for header in headers if host_is_trusted(header, hosts)), None)


_PARSERS: dict[str, Callable[[str], object]] = {
    "DATA_DIR": _data_dir,
    "REDIS_URL": _redis_url,
    "REDIS_CHECK": _yes_or_no,
    "STACKED_CARDS": _stacked_cards,
    "NEW_TABLE_LIMIT": _rate_limit,
    "PATIENCE": _patience,
    "PROXY_HOPS": _proxy_hops,
    "PUBLIC_URL": _public_url,
    "TRUSTED_HOSTS": _trusted_hosts,
    "PERMANENT_SESSION_LIFETIME": _lifetime,
    "SESSION_COOKIE_NAME": _cookie_name,
    "SESSION_COOKIE_DOMAIN": _cookie_domain,
    "SESSION_COOKIE_PATH": _cookie_path,
    "SESSION_COOKIE_HTTPONLY": _yes_or_no,
    "SESSION_COOKIE_SAMESITE": _same_site,
    "SESSION_COOKIE_SECURE": _yes_or_no,
    "SESSION_COOKIE_PARTITIONED": _yes_or_no,
}
