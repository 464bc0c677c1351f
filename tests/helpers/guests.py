"""Several browsers at one table."""

from hotseat_blackjack.testing import Players


def browser_beside(host):
    return Players(host.client.application.test_client())


def guests_of(host, *seats):
    """Invites, and gives a browser for each seat's number, new name, or None to watch."""
    code = host.invite()
    guests = [browser_beside(host) for _ in seats]
    for guest, seat in zip(guests, seats, strict=True):
        guest.take_seat(code, **{"name" if isinstance(seat, str) else "seat": seat})
    for each in (host, *guests):
        each.look()
    return guests


def version(players):
    [found] = players.look().values("data-version")
    return found
