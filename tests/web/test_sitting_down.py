"""Getting to a host's table: its limits, and a disk that fills on the way."""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from helpers.guests import browser_beside
from hotseat_blackjack.store import codes
from hotseat_blackjack.store.base import StoreError
from hotseat_blackjack.store.fail_fast import FailFastStore
from hotseat_blackjack.testing import Players

FORM_ID = "a" * 32


@pytest.fixture
def host(seated):
    return seated("T9", "T8", "T7")


def statuses_of_one_form(host, times):
    path, app = f"/at/{host.invite()}", host.client.application
    form = {"form_id": FORM_ID}
    return [app.test_client().post(path, data=form).status_code for _ in range(times)]


def test_browsers_that_share_a_form_count_as_guests(host):
    assert statuses_of_one_form(host, 22) == [303] * 20 + [400] * 2


def test_they_still_count_at_the_next_game(host):
    statuses_of_one_form(host, 20)
    host.look()
    host.start()
    assert browser_beside(host).take_seat(host.invite()).status == 400


def test_new_browsers_count_against_the_rate_limit(make_app):
    host = Players(make_app(NEW_TABLE_LIMIT="5/hour").test_client())
    host.start()
    assert statuses_of_one_form(host, 5) == [303] * 3 + [429] * 2


def test_of_wrong_codes_sent_at_once_only_ten_are_looked_up(make_app, monkeypatch):
    app, looked_up = make_app(), []

    def slowly(store, code):
        looked_up.append(code)
        time.sleep(0.02)

    monkeypatch.setattr(codes, "host_of", slowly)
    with ThreadPoolExecutor(30) as pool:
        list(pool.map(lambda _: app.test_client().get("/at/ACD347"), range(30)))
    assert len(looked_up) == 10


def sit_as_the_disk_fills(guest, code, saves_left):
    saves, save = count(), FailFastStore.save

    def filling(*args):
        if next(saves) >= saves_left:
            raise StoreError("the disk is full")
        return save(*args)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(FailFastStore, "save", filling)
        assert guest.take_seat(code, seat=2).status == 503
        assert guest.look().status == 200


@pytest.mark.parametrize("saves_left", range(3))
class TestOnAFullDisk:
    def test_the_seat_is_the_host_s_or_the_guest_s(self, host, saves_left):
        guest = browser_beside(host)
        sit_as_the_disk_fills(guest, host.invite(), saves_left)
        assert host.look().own_seats + guest.look().own_seats == ["1", "2"]

    def test_trying_again_gives_the_seat(self, host, saves_left):
        guest, code = browser_beside(host), host.invite()
        sit_as_the_disk_fills(guest, code, saves_left)
        assert guest.take_seat(code, seat=2).own_seats == ["2"]

    def test_the_guest_s_own_game_stays_on_its_table_until_it_has_the_seat(self, host, saves_left):
        guest = browser_beside(host)
        guest.start(name1="Cy")
        guest.finish_round()
        sit_as_the_disk_fills(guest, host.invite(), saves_left)
        assert guest.look().text('[data-seat="1"] h2') == ("Ada" if saves_left == 2 else "Cy")
        assert len(guest.games()) == 1
