import struct

from hotseat_blackjack.store.base import StoreError
from hotseat_blackjack.store.repository import Repository


def test_the_manifest_names_icons_of_the_sizes_that_it_says(players):
    response = players.client.get("/manifest.webmanifest")
    assert response.mimetype == "application/manifest+json"
    assert "Set-Cookie" not in response.headers
    icons = {icon["sizes"]: icon["src"] for icon in response.json["icons"]}
    assert list(icons) == ["192x192", "512x512"]
    icons["180x180"] = players.look().soup.select_one("[rel=apple-touch-icon]")["href"]
    for size, address in icons.items():
        with players.client.get(address) as icon:
            assert icon.mimetype == "image/png"
            assert "{}x{}".format(*struct.unpack(">II", icon.data[16:24])) == size


def test_the_manifest_keeps_to_a_path_prefix(players):
    manifest = players.client.get("/manifest.webmanifest", base_url="http://localhost/play").json
    assert (manifest["start_url"], manifest["scope"]) == ("/play/", "/play/")
    assert all(icon["src"].startswith("/play/static/") for icon in manifest["icons"])


def test_the_manifest_needs_no_store(players, monkeypatch):
    def fail(*_):
        raise StoreError("down")

    players.start()
    monkeypatch.setattr(Repository, "load", fail)
    assert players.client.get("/").status_code == 503
    assert players.client.get("/manifest.webmanifest").status_code == 200
