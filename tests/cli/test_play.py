import os
import re
import select
import subprocess
import sys

import pytest

from helpers.servers import BLACKJACK, environment
from helpers.tables import in_deal_order

pty = pytest.importorskip("pty")
STACKED = " ".join(in_deal_order(["T6", "T9", "T4"], draws="K2A"))
ESCAPE = "\x1b"
# Ctrl-C needs a controlling terminal, and a test run in the background starts with it ignored.
AT_A_TERMINAL = """
import os, signal, sys
os.login_tty(0)
signal.signal(signal.SIGINT, signal.SIG_DFL)
os.execv(sys.argv[1], sys.argv[1:])
"""


def piped(typed, *arguments, stacked=STACKED):
    return subprocess.run(
        [BLACKJACK, "play", *arguments],
        input=typed,
        env=environment(STACKED_CARDS=stacked) | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=60,
    )


class Terminal:
    def __init__(self, **variables):
        self.screen, device = pty.openpty()
        self.process = subprocess.Popen(
            [sys.executable, "-c", AT_A_TERMINAL, BLACKJACK, "play", "Ada", "Bo"],
            stdin=device,
            env=environment(STACKED_CARDS=STACKED) | {"NO_COLOR": "", "TERM": "xterm"} | variables,
        )
        self._device = device

    def type(self, keys, until):
        os.write(self.screen, keys.encode())
        shown = b""
        while until.encode() not in shown:
            assert select.select([self.screen], [], [], 30)[0], shown
            shown += os.read(self.screen, 4096)
        return shown.decode()

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.screen)
        os.close(self._device)


@pytest.fixture
def open_terminal(request):
    def open_one(**variables):
        terminal = Terminal(**variables)
        request.addfinalizer(terminal.close)
        return terminal

    return open_one


def test_a_round_through_a_pipe_is_told_as_on_the_page():
    result = piped(" HIT \nmaybe\n\nｓ\n\n\n\nn\n", "Ada", "Bo")
    assert (result.returncode, result.stderr) == (0, "")
    assert ESCAPE not in result.stdout
    assert result.stdout.count("Bo, your move. (H)it or (S)tay") == 3
    told = [
        "Dealer: 10\n  [10♦] [??]",
        "Ada draws the king of spades and busts with 26.",
        "Please type h, hit, s or stay.",
        "The dealer turns over the four of spades.",
        "Dealer: 16\n  [10♦] [4♠] [2♠]\n",
        "The dealer must stay on 17.\nBo wins: 19 is closest to 21.",
        "Score: Ada (0 wins, 0 ties), Bo (1 win, 0 ties), Dealer (0 wins, 0 ties).\nPlay again?",
    ]
    places = [result.stdout.index(text) for text in told]
    assert places == sorted(places)


def test_play_again_deals_the_next_round():
    assert "Round 2" in piped("Y\n", stacked="AS 9S 8S KS 9H 8H").stdout


def test_a_match_ends_with_its_winner_and_offers_a_rematch():
    shown = piped(
        "y\nn\n", "Ada", "--match=2", "--penetration=50", stacked="AS 9S KS 9H AH 8S KH 8H"
    ).stdout
    assert "Match point: Ada.\nPlay again?" in shown
    assert "Ada wins the match! Matches won: Ada (1), Dealer (0).\nRematch?" in shown


def test_when_the_dealer_takes_the_match_the_best_player_is_named():
    rounds = "2S AS 9S 3S KS 9H " + "2H 3H AH 4H 5H KH " + "2D 3D AD 4D 5D KD"
    shown = piped("y\ny\nn\n", "--match=2", "--penetration=50", stacked=rounds).stdout
    assert (
        "The dealer wins the match! The best player is Player 2, with 1 win. "
        "Matches won: Player 1 (0), Player 2 (0), Dealer (1)."
    ) in shown


def test_where_21_stays_the_next_player_has_a_turn():
    stacked = " ".join(in_deal_order(["AK", "95", "T7"], draws="7"))
    shown = piped("h\n\nn\n", "Ada", "Bo", "--twenty-one", "stays", stacked=stacked).stdout
    assert "Ada's 21 stays by itself.\nBo, your move." in shown
    assert "Ada and Bo tie" in shown


@pytest.mark.parametrize("typed", ["", "s\n", "s\ns\n"])
def test_the_end_of_input_leaves_quietly(typed):
    result = piped(typed)
    assert (result.returncode, result.stderr) == (0, "")
    assert "Player 1, your move" in result.stdout
    assert " wins" not in result.stdout


@pytest.mark.parametrize(
    ("arguments", "stacked", "cause"),
    [
        (["Ada", "ADA"], "", "both be called"),
        (["A\x1b[2J"], "", "control characters"),
        (list("abcdef"), "", "from 1 to 5"),
        (["--match=0"], "", "from 1 to 100"),
        (["--twenty-one=loses"], "", "wins or stays"),
        (["--decks=9"], "", "from 1 to 8"),
        ([], "1X", "STACKED_CARDS"),
    ],
)
def test_a_wrong_argument_is_one_line(arguments, stacked, cause):
    result = piped("", *arguments, stacked=stacked)
    [line] = result.stderr.splitlines()
    assert result.returncode == 1
    assert cause in line


def test_a_terminal_gets_redrawn_cards_in_colour_and_ctrl_c_leaves_quietly(open_terminal):
    terminal = open_terminal()
    shown = terminal.type("", until="(S)tay")
    assert f"{ESCAPE}[31m{ESCAPE}[107m[10♥]" in shown
    assert f"{ESCAPE}[30m{ESCAPE}[107m[10♠]" in shown
    assert f"{ESCAPE}[2J" in terminal.type("h\n", until="Bo, your move")
    assert "Traceback" not in terminal.type("\x03", until="\n")
    assert terminal.process.wait(20) == 130


@pytest.mark.parametrize("plain", [{"NO_COLOR": "1"}, {"TERM": "dumb"}])
def test_a_plain_terminal_gets_no_escape_codes_and_ctrl_d_leaves_with_0(open_terminal, plain):
    terminal = open_terminal(**plain)
    assert ESCAPE not in terminal.type("", until="(S)tay")
    terminal.type("\x04", until="\n")
    assert terminal.process.wait(20) == 0


def test_five_players_fit_80_by_24():
    names = [letter * 12 for letter in "ABCDE"]
    stacked = " ".join(in_deal_order(["T9", "T9", "99", "88", "77", "T4"], draws="2A"))
    shown = piped("s\n" * 5 + "\n" * 3, *names, "--match=5", stacked=stacked).stdout
    assert "Score: " in shown
    for screen in re.split(r"\nRound \d+ \(stacked shoe\)\n", shown):
        assert sum(len(line) // 80 + 1 for line in screen.split("\n")) < 24


@pytest.mark.parametrize(
    ("redirection", "status", "words"),
    [
        ("<&-", 0, ""),
        (">&-", 1, "Error: There is nowhere to show the game: the output is closed.\n"),
        (">/dev/full", 1, "Error: No space left on device.\n"),
        ("| true", 0, ""),
    ],
)
def test_closed_input_or_output_and_a_full_disk_give_no_traceback(redirection, status, words):
    command = f"{BLACKJACK} play {redirection}"
    result = subprocess.run(
        command, shell=True, input="", capture_output=True, text=True, timeout=60
    )
    assert (result.returncode, result.stderr) == (status, words)
