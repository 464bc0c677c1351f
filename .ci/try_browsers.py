"""Plays a round of each game in Firefox and WebKitGTK, by pointer, in a phone-sized window.

Firefox speaks WebDriver BiDi itself and WebKitGTK brings its own WebDriver, so no driver is
downloaded. Only the public markup is used.
"""

import json
import logging
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from threading import Thread
from typing import Any

import websocket
from flask import Response
from werkzeug.serving import make_server

from helpers.servers import free_port, wait_until
from hotseat_blackjack import create_app

WIDTH, HEIGHT = 390, 664
PATIENCE_SECONDS = 90
# Seat 1 has a pair of eights, seat 2 has 19 and the dealer 17. An ace and a king come next.
STACKED_CARDS = "8S 9D TC 8H TH 7S AD KC"
HIT, STAY, SPLIT = (f'button[formaction$="/{move}"]' for move in ("hit", "stay", "split"))
DEAL = 'button[aria-keyshortcuts="A"]'

# The game takes a press half a second after another as meant. If a busy machine pulls a double tap
# that far apart, the round is played again with a shorter pause.
LONGEST_DOUBLE_TAP_MS = 450
PAUSES_MS = (250, 150, 50, 0, 0, 0)

FIREFOX_PREFERENCES = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.update.enabled": False,
    "browser.startup.page": 0,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,  # stops whatever the others miss
    "network.proxy.type": 0,
    "network.trr.mode": 5,
}

READ_TABLE = """() => {
  const all = (within, selector) => [...within.querySelectorAll(selector)];
  const seats = ["1", "2"].flatMap((seat) => document.querySelector(`[data-seat="${seat}"]`) ?? []);
  return {
    state: document.querySelector("main[data-state]")?.dataset.state,
    to_act: document.querySelector("[data-seat][aria-current=true]")?.dataset.seat ?? null,
    hands: seats.map((seat) => all(seat, "[data-hand]").map((hand) =>
      all(hand, "[data-card]").map((card) => card.dataset.card).join(" "))),
    outcomes: seats.flatMap((seat) => all(seat, "[data-hand]").map((hand) => hand.dataset.outcome)),
    chips: seats.map((seat) => Number(seat.dataset.chips)),
  };
}"""

# The button's box, once it is awake and visible and nothing is still on its way.
FIND_BUTTON = """(selector) => {
  const isMoving = document.getAnimations().some((animation) =>
    animation.playState === "running" && isFinite(animation.effect.getComputedTiming().endTime));
  const button = [...document.querySelectorAll(selector)].find((button) =>
    button.matches(":enabled:not([aria-disabled=true])") &&
    button.checkVisibility({ opacityProperty: true, visibilityProperty: true }));
  if (isMoving || !button) return null;
  const { left, top, right, bottom } = button.getBoundingClientRect();
  const [x, y] = [Math.round((left + right) / 2), Math.round((top + bottom) / 2)];
  const isOnTop = button.contains(document.elementFromPoint(x, y));
  return { left, top, right, bottom, x, y, isOnTop };
}"""

# Both ends of a tap are noted, because the click of a resting button may go nowhere.
NOTE_TAPS = """() => {
  window.taps = [];
  document.onpointerdown = document.onpointerup = () => void taps.push(performance.now());
}"""

# WebKit's driver shows no console and cannot preload a script, so the server puts this one first.
NOTE_ERRORS = """{
  sessionStorage.scriptErrors ??= "";
  const note = (text) => (sessionStorage.scriptErrors += `${text}\\n`);
  addEventListener("error", (event) => note(`${event.message} in ${event.filename}`));
  addEventListener("unhandledrejection", (event) => note(event.reason));
  addEventListener("securitypolicyviolation", (event) => note(`CSP: ${event.violatedDirective}`));
}"""

FILL_IN = """(fields) => {
  const { form } = document.querySelector(`[name=${Object.keys(fields)[0]}]`);
  for (const [name, value] of Object.entries(fields)) form.elements[name].value = value;
}"""


class TapsTooFarApartError(Exception):
    pass


class Browser(ABC):
    pause_ms = PAUSES_MS[0]

    @abstractmethod
    def visit(self, address: str) -> None: ...

    @abstractmethod
    def evaluate(self, expression: str) -> str: ...

    @abstractmethod
    def perform(self, actions: list[dict[str, Any]]) -> None: ...

    def run(self, function: str, argument: Any = None) -> Any:
        call = f"({function})({json.dumps(argument)})"
        return json.loads(self.evaluate(f"JSON.stringify({call} ?? null)"))

    def find(self, button: str) -> dict[str, Any]:
        box = wait_for(f"{button} to be ready", lambda: self.run(FIND_BUTTON, button))
        margins = box["left"], box["top"], WIDTH - box["right"], HEIGHT - box["bottom"]
        assert min(margins) > -1, f"{button} is outside the window: {box}"
        assert box["isOnTop"], f"{button} is covered: {box}"
        return box

    def tap(self, button: str, twice: bool = False) -> None:
        box = self.find(button)
        tap = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        steps = [{"type": "pointerMove", "x": box["x"], "y": box["y"], "duration": 0}, *tap]
        if twice:
            steps += [{"type": "pause", "duration": self.pause_ms}, *tap]
        self.run(NOTE_TAPS)
        self.perform([{"type": "pointer", "id": "pointer", "actions": steps}])
        if twice:
            taps = wait_for("both taps", lambda: self.run("() => taps.length >= 4 && taps"))
            if taps[-1] - taps[1] > LONGEST_DOUBLE_TAP_MS:
                raise TapsTooFarApartError

    def expect(self, button: str, **expected: Any) -> None:
        """Wait for the table to be as expected, and to be so still when `button` is ready."""

        def shown() -> dict[str, Any]:
            table = self.run(READ_TABLE)
            return {name: table.get(name) for name in expected}

        with suppress(TimeoutError):
            wait_until(lambda: shown() == expected, PATIENCE_SECONDS)
            self.find(button)
        assert shown() == expected, f"expected {expected}, but the page has {shown()}"


class Firefox(Browser):
    def __init__(self, connection: websocket.WebSocket) -> None:
        self._connection = connection
        self.call("session.new", capabilities={})
        self.tab = self.call("browsingContext.create", type="tab")["context"]
        size = {"width": WIDTH, "height": HEIGHT}
        self.call("browsingContext.setViewport", context=self.tab, viewport=size)

    def call(self, method: str, **params: Any) -> Any:
        self._connection.send(json.dumps({"id": 1, "method": method, "params": params}))
        message = json.loads(self._connection.recv())
        assert message["type"] == "success", message
        return message["result"]

    def visit(self, address: str) -> None:
        self.call("browsingContext.navigate", context=self.tab, url=address, wait="complete")

    def evaluate(self, expression: str) -> str:
        tab = {"context": self.tab}
        answer = self.call("script.evaluate", expression=expression, target=tab, awaitPromise=False)
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return answer["result"]["value"]

    def perform(self, actions: list[dict[str, Any]]) -> None:
        self.call("input.performActions", context=self.tab, actions=actions)


class WebKit(Browser):
    def __init__(self, port: int) -> None:
        self._port, self._session = port, "/session"
        options = {
            "binary": str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))),
            "args": ["--automation"],
        }
        wanted = {"alwaysMatch": {"webkitgtk:browserOptions": options}}
        self._session += "/" + self.call("POST", "", capabilities=wanted)["sessionId"]
        toolbar = self.run("() => outerHeight - innerHeight")
        self.call("POST", "/window/rect", width=WIDTH, height=HEIGHT + toolbar)

    def call(self, method: str, path: str, **params: Any) -> Any:
        with closing(HTTPConnection("127.0.0.1", self._port, PATIENCE_SECONDS)) as connection:
            connection.request(method, self._session + path, json.dumps(params) if params else None)
            answer = connection.getresponse()
            value = json.load(answer)["value"]
        assert answer.status == 200, value
        return value

    def visit(self, address: str) -> None:
        self.call("POST", "/url", url=address)

    def evaluate(self, expression: str) -> str:
        return self.call("POST", "/execute/sync", script=f"return {expression}", args=[])

    def perform(self, actions: list[dict[str, Any]]) -> None:
        self.call("POST", "/actions", actions=actions)


def wait_for(what: str, look: Callable[[], Any]) -> Any:
    found = None

    def is_there() -> bool:
        nonlocal found
        return bool(found := look())

    try:
        wait_until(is_there, PATIENCE_SECONDS)
    except TimeoutError:
        raise AssertionError(f"waited {PATIENCE_SECONDS} s for {what}") from None
    return found


def wait_for_port(port: int) -> None:
    def connects() -> bool:
        with socket.create_connection(("127.0.0.1", port)):
            return True

    wait_for(f"port {port}", connects)


@contextmanager
def running(folder: Path, *command: str, **variables: str) -> Iterator[Path]:
    """Run a program with `folder` as its home, give its log, and end it with all its children."""
    log = folder / f"{Path(command[0]).name}.log"
    env = {"PATH": os.environ["PATH"], "HOME": str(folder), "TMPDIR": str(folder)}
    # Without a bus address, GTK would start a D-Bus daemon that outlives it.
    env["DBUS_SESSION_BUS_ADDRESS"] = "disabled:"
    with log.open("wb") as output:
        process = subprocess.Popen(
            command, env=env | variables, stdout=output, stderr=output, start_new_session=True
        )
    try:
        yield log
    except Exception:
        print(f"{log.name} ends:\n{log.read_text(errors='replace')[-1500:]}", file=sys.stderr)
        raise
    finally:
        with suppress(ProcessLookupError, subprocess.TimeoutExpired):
            os.killpg(process.pid, signal.SIGTERM)
            process.wait(10)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def game_server(folder: Path) -> Iterator[str]:
    app = create_app({"DATA_DIR": folder, "REDIS_URL": None, "STACKED_CARDS": STACKED_CARDS})
    app.add_url_rule(
        "/errors.js", "errors", lambda: Response(NOTE_ERRORS, mimetype="text/javascript")
    )

    @app.after_request
    def listen_for_errors(response: Response) -> Response:
        if response.mimetype == "text/html":
            listener = b'<script src="/errors.js"></script>'
            response.data = response.data.replace(b"<script", listener + b"<script", 1)
        return response

    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    server = make_server("127.0.0.1", 0, app, threaded=True)
    Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.port}"
    finally:
        server.shutdown()


@contextmanager
def firefox(folder: Path) -> Iterator[Browser]:
    port, profile = free_port(), folder / "profile"
    profile.mkdir()
    lines = (f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in FIREFOX_PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    flags = ["--headless", "--profile", str(profile), f"--remote-debugging-port={port}"]
    with running(folder, "firefox-esr", *flags, MOZ_CRASHREPORTER_DISABLE="1") as log:
        wait_for("Firefox", lambda: b"WebDriver BiDi listening" in log.read_bytes())
        with socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS) as line:
            address = f"ws://127.0.0.1:{port}/session"
            yield Firefox(
                websocket.create_connection(
                    address, PATIENCE_SECONDS, socket=line, suppress_origin=True
                )
            )


@contextmanager
def webkit(folder: Path) -> Iterator[Browser]:
    # The browser's toolbar would keep the window wider than a phone.
    theme = folder / ".config" / "gtk-3.0" / "gtk.css"
    theme.parent.mkdir(parents=True)
    theme.write_text("* { min-width: 0; padding: 0; margin: 0; }")
    with running(folder, "Xvfb", "-displayfd", "1", "-nolisten", "tcp") as screen_log:
        display = wait_for("Xvfb", lambda: re.search(r"^(\d+)\n", screen_log.read_text(), re.M))
        port = free_port()
        command = ["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
        with running(folder, *command, DISPLAY=f":{display[1]}", NO_AT_BRIDGE="1"):
            wait_for_port(port)
            yield WebKit(port)


def start_game(browser: Browser, server: str, rules: str) -> None:
    browser.visit(f"{server}/new")
    size = "() => [innerWidth, innerHeight]"
    wait_for("a phone-sized window", lambda: browser.run(size) == [WIDTH, HEIGHT])
    browser.run(FILL_IN, {"rules": rules, "seats": "2"})
    # Sent by a fetch of our own, so that no command meets a page that is being left.
    browser.run("""() => {
      const { form } = document.querySelector("[name=rules]");
      const body = new URLSearchParams(new FormData(form));
      fetch("/new", { method: "POST", body }).then(({ ok }) => (window.hasStarted = ok));
    }""")
    wait_for("the game to start", lambda: browser.run("() => window.hasStarted"))
    browser.visit(server)


def play_classic(browser: Browser, server: str) -> None:
    start_game(browser, server, "classic")
    browser.expect(HIT, to_act="1", hands=[["8S 8H"], ["9D TH"]])
    hands = [["8S 8H AD"], ["9D TH"]]
    browser.tap(HIT, twice=True)
    browser.expect(STAY, to_act="1", hands=hands)
    browser.tap(STAY, twice=True)
    browser.expect(STAY, to_act="2", hands=hands)
    browser.tap(STAY)
    browser.expect(DEAL, state="over", hands=hands, outcomes=["lose", "win"])


def play_casino(browser: Browser, server: str) -> None:
    start_game(browser, server, "casino")
    browser.expect(DEAL, state="betting")
    browser.run(FILL_IN, {"bet1": "20", "bet2": "5"})
    browser.tap(DEAL)
    browser.expect(SPLIT, to_act="1", hands=[["8S 8H"], ["9D TH"]], chips=[980, 995])
    browser.tap(SPLIT, twice=True)
    browser.expect(STAY, to_act="1", hands=[["8S AD", "8H"], ["9D TH"]], chips=[960, 995])
    hands = [["8S AD", "8H KC"], ["9D TH"]]
    browser.tap(STAY, twice=True)
    browser.expect(STAY, to_act="1", hands=hands)
    browser.tap(STAY)
    browser.expect(STAY, to_act="2", hands=hands)
    browser.tap(STAY)
    browser.expect(DEAL, state="over", outcomes=["win"] * 3, chips=[1040, 1005])


def try_round(play: Callable[[Browser, str], None], browser: Browser, server: str) -> None:
    try:
        for pause_ms in PAUSES_MS:
            browser.pause_ms = pause_ms
            with suppress(TapsTooFarApartError):
                return play(browser, server)
            print(f"{play.__name__}: the taps came too far apart", flush=True)
        raise AssertionError("this machine is too busy to make a double tap")
    finally:
        errors = browser.run("() => sessionStorage.scriptErrors ?? 'the listener never ran'")
        assert not errors, f"script errors: {errors}"


def main() -> None:
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: sys.exit(1))  # so that what was started is ended
    for launch in (firefox, webkit):
        with (
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
            game_server(Path(scratch)) as server,
            launch(Path(scratch)) as browser,
        ):
            for play in (play_classic, play_casino):
                try_round(play, browser, server)
                print(f"{launch.__name__}, {play.__name__}: played a round", flush=True)


if __name__ == "__main__":
    main()
