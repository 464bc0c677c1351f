"""Installs the committed project in each way that the docs name, and plays a round on each.

The Dockerfile's own COPY, RUN, ENV, HEALTHCHECK and CMD lines are carried out without Docker,
with the image's folders moved into a temporary one.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from helpers.servers import free_port, http_client, wait_until
from hotseat_blackjack.testing import Page, Players

PROJECT = Path(__file__).resolve().parent.parent
LANGUAGES = ("en", "es", "fr", "de", "zh-Hans", "ar")


def play_a_round(
    command: list[str], port: int, folder: Path, env: dict[str, str]
) -> subprocess.Popen[bytes]:
    """Start a server, play on it, and return it still running."""
    server = subprocess.Popen(command, cwd=folder, env=env, stderr=subprocess.DEVNULL)
    try:
        players = Players(http_client(port))
        wait_until(lambda: players.client.get("/healthz").status_code == 200)
        for rules in ("casino", "classic"):
            page = players.start(rules=rules, coach="before")
            for url in page.values("href", "head") + page.values("src", "head"):
                assert players.client.get(url).status_code == 200, url
        assert players.finish_round().state == "over"
        titles = set()
        for language in LANGUAGES:
            page = Page(players.client.get("/new", headers={"Accept-Language": language}))
            assert page.soup.select(f'html[lang="{language}"]'), language
            titles.add(page.text("title"))
        assert len(titles) == len(LANGUAGES)
    except BaseException:
        server.terminate()
        raise
    return server


def try_pip_install(folder: Path, source: list[str], start: list[str], inside: Path) -> None:
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    programs, port = folder / "venv" / "bin", free_port()
    subprocess.run([programs / "pip", "install", *source], cwd=inside, check=True)
    env = _plain_environment() | {"BLACKJACK_DATA_DIR": str(folder / "data")}
    server = play_a_round([str(programs / start[0]), start[1], f"--port={port}"], port, inside, env)
    server.terminate()
    server.wait()


def try_checkout(folder: Path) -> None:
    try_pip_install(folder, ["-e", "."], ["flask", "run"], inside=_clone(folder))


def try_wheel(folder: Path) -> None:
    build = [sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", folder, _clone(folder)]
    subprocess.run([str(word) for word in build], check=True)
    shutil.rmtree(folder / "clone")
    try_pip_install(folder, [str(*folder.glob("*.whl"))], ["blackjack", "serve"], inside=folder)


def try_git_url(folder: Path) -> None:
    try_pip_install(folder, [f"git+{PROJECT.as_uri()}"], ["blackjack", "serve"], inside=folder)


def try_dockerfile(folder: Path) -> None:
    context, port, env = _clone(folder), free_port(), _plain_environment()
    allowed = re.findall("^!(.+)", (context / ".dockerignore").read_text(), re.MULTILINE)
    text = (context / "Dockerfile").read_text().replace("\\\n", "").replace("8000", str(port))
    text = re.sub(r"(?<=[ =])/(src|opt|data)\b", rf"{folder}/\1", text)
    workdir, commands = folder, {}
    for instruction, rest in re.findall("^([A-Z]+) (.+)", text, re.MULTILINE):
        match instruction:
            case "FROM" if workdir != folder:
                shutil.rmtree(workdir)  # the last stage must do without the sources
                workdir = folder
            case "WORKDIR":
                workdir = Path(rest)
                workdir.mkdir()
            case "COPY" if not rest.startswith("--from"):
                *sources, target = rest.split()
                assert set(sources) <= set(allowed), f".dockerignore hides one of {sources}"
                subprocess.run(["cp", "-r", *sources, workdir / target], cwd=context, check=True)
            case "RUN" if not rest.startswith("useradd"):
                subprocess.run(rest, shell=True, cwd=workdir, env=env, check=True)
            case "ENV":
                env |= dict(pair.split("=") for pair in os.path.expandvars(rest).split())
            case "HEALTHCHECK" | "CMD":
                commands[instruction] = json.loads(rest[rest.index("[") :])
    shutil.rmtree(context)
    server = play_a_round(commands["CMD"], port, folder, env)
    dead_proxy = {"http_proxy": f"http://127.0.0.1:{free_port()}", "no_proxy": ""}
    health = subprocess.run(commands["HEALTHCHECK"], env=env | dead_proxy, check=False)
    server.terminate()
    assert (health.returncode, server.wait()) == (0, 0)
    assert (folder / "data" / "tables.sqlite3").exists()


def _clone(folder: Path) -> Path:
    subprocess.run(["git", "clone", "-q", PROJECT, folder / "clone"], check=True)
    return folder / "clone"


def _plain_environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


if __name__ == "__main__":
    for attempt in (try_checkout, try_wheel, try_git_url, try_dockerfile):
        with tempfile.TemporaryDirectory() as scratch:
            attempt(Path(scratch))
        print(f"{attempt.__name__}: played a round, and spoke every language", flush=True)
