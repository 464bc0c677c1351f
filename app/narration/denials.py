"""Why a browser may not do something at a shared table."""

from ..game.invitation import MOST_GUESTS, Denial
from .language import N_, _

_SENTENCES = {
    Denial.HOST_ONLY: N_("Only the host can do that."),
    Denial.NO_SEAT: N_("Take a seat first: you are only watching."),
    Denial.NOT_YOUR_SEAT: N_("That seat is played from another screen."),
    Denial.NOT_YOUR_NAME: N_(
        "That is the name of a player who left. Choose another, or ask the host to bring them back."
    ),
    Denial.SEAT_TAKEN: N_("Somebody else has just taken that seat."),
    Denial.SEATS_CHANGED: N_("The players have changed meanwhile. Please choose again."),
    Denial.TOO_MANY_GUESTS: N_("This table has %(most)s guests already, and can take no more."),
    Denial.TOO_SOON: N_("It is too soon to go on without them."),
    Denial.INVITATION_ENDED: N_(
        "The invitation to that table has ended. Any games of your own are under Games."
    ),
}


def explain_denial(denial: Denial) -> str:
    return _(_SENTENCES[denial], most=MOST_GUESTS)
