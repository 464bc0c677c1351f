"""The table's quiz on the running count."""

from helpers.browser import SMALL_PHONE


def test_a_count_below_zero_is_given_without_a_keyboard(visit):
    tab = visit("TT", "T9", size=SMALL_PHONE).go("/")

    def post(route, **form):
        [turn, *_] = tab.go("/").read("[name=turn]", "element.value")
        tab.page.request.post(route, form=form | {"turn": turn})

    post("/new", rules="casino", seats="1", coach="after")
    post("/deal", bet1="10")
    post("/stay")
    assert tab.go("/").read("script[src*=stepper]", "element.src") == []

    post("/coach", quiz="yes")
    tab.go("/").wait()
    for _ in range(3):
        tab.page.tap(".quiz [data-by='-1']")
    tab.click("Check")

    assert "Right. Hi-Lo running count" in tab.page.inner_text("#status")
    assert tab.faults() == []
