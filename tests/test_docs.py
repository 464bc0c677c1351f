"""The manual's examples run, and its links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from helpers.scale import scaled

PROJECT = Path(__file__).parent.parent
PAGES = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]
EXAMPLES = [
    example
    for page in PAGES
    for example in re.findall("```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
]


@pytest.mark.parametrize("example", scaled(EXAMPLES[:1], EXAMPLES), ids=len)
def test_an_example_runs_in_another_project(example, tmp_path):
    (tmp_path / "test_example.py").write_text(example, "utf-8")
    runner = ["-m", "pytest"] if "def test_" in example else []
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    result = subprocess.run(
        [sys.executable, *runner, "test_example.py"],
        cwd=tmp_path,
        env=env | {"TMPDIR": str(tmp_path), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (result.returncode, result.stderr) == (0, ""), result.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            assert f"# {anchor.replace('-', ' ')}\n" in target.read_text("utf-8").lower()


def test_templates_keep_to_120_characters_a_line():
    templates = {path: path.read_text("utf-8") for path in PROJECT.glob("templates/**/*.html")}
    assert [path for path, text in templates.items() if re.search(".{121}", text)] == []
