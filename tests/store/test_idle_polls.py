"""What a poll that finds nothing leaves undone, on both stores."""

from unittest.mock import Mock

import pytest
from flask import template_rendered

from helpers.guests import guests_of, version
from hotseat_blackjack import create_app
from hotseat_blackjack.testing import Players


@pytest.mark.parametrize("role", ["host", "guest"])
def test_a_poll_that_finds_nothing_renders_and_writes_nothing(store_settings, monkeypatch, role):
    app = create_app(store_settings | {"STACKED_CARDS": "2S 3S 4S 5S 6S 7S"})
    host = Players(app.test_client())
    host.start()
    [guest] = guests_of(host, 2)
    screen = host if role == "host" else guest
    poll = f"/changes?since={version(screen)}"
    store, rendered = app.session_interface.store, Mock()
    monkeypatch.setattr(store, "save", Mock(wraps=store.save))

    with template_rendered.connected_to(rendered, app):
        answer = screen.client.get(poll)
        assert (answer.status_code, answer.data) == (200, b"")
        assert "Set-Cookie" not in answer.headers
        assert (rendered.called, store.save.called) == (False, False)

        host.stay()
        assert (rendered.called, store.save.called) == (True, True)
        assert screen.client.get(poll).data
