"""The table's page, made from the public view."""

from collections.abc import Sequence
from typing import Any

from flask import request

from ..coach import advise
from ..coach.advice import CoachMode
from ..coach.counting import hi_lo
from ..engine.events import Move, Result, ShoeRetired
from ..engine.view import View
from ..narration import Narrator
from ..store.sitting import Sitting
from .felt import dealer_hand, player_seats
from .fields import Problem
from .notices import current_notice
from .rendering import render
from .timeline import Timeline


def table_page(sitting: Sitting, problems: Sequence[Problem] = ()) -> str:
    view: View[Any, Any] = sitting.table.view()
    round, notice = view.round, current_notice()
    news = round.events[sitting.old_events :]
    # Such a page tells the last step again, but its cards have been seen to move.
    timeline = Timeline(() if notice or problems or sitting.news_was_shown else news)
    narrator = Narrator(view.names, round)
    story = [
        (sentence, moment)
        for event, moment in zip(news, timeline.tellings or [0] * len(news), strict=True)
        if not isinstance(event, Result) and (sentence := narrator.tell(event))
    ]
    return render(
        "table.html",
        view=view,
        heading=f"Round {round.number:,}" if round.number else "New table",
        state="betting" if not round.number else "over" if round.over else "playing",
        turn=sitting.turn,
        whose=_whose_decision(view),
        dealer=dealer_hand(view, timeline),
        seats=player_seats(view, timeline),
        story=story,
        results=narrator.results(),
        prompt=narrator.prompt(),
        situation=narrator.situation(),
        end=timeline.end,
        shoe_was_retired=ShoeRetired() in news[-1:],
        notice=notice,
        problems=problems,
        typed=request.form if problems else {},
        **_coaching(sitting, view),
    )


def _whose_decision(view: View[Any, Any]) -> str:
    """Stays the same only while one hand goes on drawing. The script watches it change."""
    turn = view.round.turn
    place = f"{turn.seat}-{turn.hand}-{Move.HIT in view.moves:d}" if turn else "nobody"
    return f"{view.round.number}-{place}"


def _coaching(sitting: Sitting, view: View[Any, Any]) -> dict[str, Any]:
    hints = sitting.coach is CoachMode.BEFORE and bool(view.moves)
    judged = sitting.coach is CoachMode.AFTER and sitting.judged_last_move
    return {
        "coach": sitting.coach.value,
        "coach_scores": sitting.coach_scores,
        "advice": advise(view) if hints else None,
        "count": hi_lo(view.shoe.unseen) if hints and view.rules.penetration else None,
        "verdict": sitting.verdicts[-1] if judged else None,
    }
