"""The manual's examples run, and its links lead somewhere."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).parent.parent
PAGES = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]
EXAMPLES = [
    example
    for page in PAGES
    for example in re.findall("```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
]
[SHUFFLE_CHECK] = [example for example in EXAMPLES if "hotseat_blackjack" not in example]


def run(code, folder, *options, arguments=()):
    command = [sys.executable, *options, "-c", code, *arguments]
    env = os.environ | {"TMPDIR": str(folder)}
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("example", [e for e in EXAMPLES if e is not SHUFFLE_CHECK], ids=len)
def test_an_example_runs(example, tmp_path):
    result = run(example, tmp_path)
    assert (result.returncode, result.stderr) == (0, "")


def test_the_shuffle_check_passes_a_true_export_and_fails_an_altered_one(players, tmp_path):
    def check(export):
        (tmp_path / "export.json").write_text(json.dumps(export))
        # -S hides every installed package, this one included.
        return run(SHUFFLE_CHECK, tmp_path, "-S", arguments=["export.json"])

    # Five seats take at least 12 cards a round, so one deck played to 90% soon runs dry.
    players.start(seats=5, penetration=90)
    for _ in range(200):
        players.finish_round()
        export = players.client.get("/history.json").json
        if export["shoes"][-1]["discards"]:
            break
        players.play_again()
    dry_shoe = export["shoes"][-1]
    assert len(dry_shoe["dealt"]) > 52
    assert check(export).stdout.count(" ok") == len(export["shoes"])

    for place in (0, -1):
        true_card = dry_shoe["dealt"][place]
        dry_shoe["dealt"][place] = "AS" if true_card != "AS" else "KS"
        assert "a card was changed" in check(export).stderr
        dry_shoe["dealt"][place] = true_card
    dry_shoe["key"] = "00" * 32
    assert "wrong key" in check(export).stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^):#]+)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path
        assert target.exists()
        if anchor:
            assert f"# {anchor.replace('-', ' ')}\n" in target.read_text("utf-8").lower()
