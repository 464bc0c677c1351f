import gzip
import re

import pytest

GZIP = {"Accept-Encoding": "gzip, deflate"}


@pytest.fixture
def client(make_app):
    client = make_app().test_client()
    client.post("/new")
    return client


def test_a_page_is_compressed(client):
    assert gzip.decompress(client.get("/rules", headers=GZIP).data) == client.get("/rules").data


@pytest.mark.parametrize("name", ["base.css", "forms.js", "artwork.svg"])
def test_a_static_file_is_compressed(client, name):
    address = re.search(f'/static/[^"]*/{name}', client.get("/").text)[0]
    assert gzip.decompress(client.get(address, headers=GZIP).data) == client.get(address).data


@pytest.mark.parametrize("kind", ["csv", "json", "xlsx"])
def test_an_export_is_streamed_as_it_is(client, kind):
    with client.get(f"/history.{kind}", headers=GZIP) as export:
        assert export.status_code == 200
        assert "Content-Encoding" not in export.headers
        assert "Content-Length" not in export.headers
