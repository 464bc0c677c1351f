import pytest

from helpers.scale import scaled

MOST_RULES = "decks=1&soft17=hit&double_after_split=no"
MARGIN = dict.fromkeys(("top", "right", "bottom", "left"), "20mm")


@pytest.mark.parametrize("language", scaled(["de"], ["en", "es", "fr", "de", "zh", "ar"]))
def test_the_card_fits_a_phone_and_prints_on_one_sheet(visit, language):
    small = {"width": 320, "height": 568}
    tab = visit("T6", "T7", size=small, locale=language).go(f"/learn/card?{MOST_RULES}&bet=500")
    assert tab.faults() == []
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 320
    for paper in ("A4", "Letter"):
        assert tab.page.pdf(format=paper, margin=MARGIN).count(b"/Type /Page\n") == 1
