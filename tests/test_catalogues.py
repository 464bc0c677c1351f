"""Every catalogue has every message of today, with its placeholders, and is compiled."""

import gettext
import re
from pathlib import Path

import pytest
from babel.messages.frontend import CommandLineInterface
from babel.messages.pofile import read_po

PROJECT = Path(__file__).parent.parent
CATALOGUES = sorted(PROJECT.glob("app/translations/*/LC_MESSAGES/messages.po"))
each_catalogue = pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.parts[-3])


def read(path):
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def messages(catalogue):
    return {(message.context, message.id): message for message in catalogue if message.id}


def forms(text):
    return text if isinstance(text, tuple) else (text,)


def placeholders(text):
    """A stray % counts as one, since it would fail when the message is shown."""
    return set(re.findall(r"%\(\w+\)s|%", text.replace("%%", "")))


@pytest.fixture(scope="module")
def in_the_code(tmp_path_factory):
    template = tmp_path_factory.mktemp("messages") / "messages.pot"
    sources = [str(PROJECT / folder) for folder in ("app", "templates")]
    options = ["-F", str(PROJECT / "pyproject.toml"), "-o", str(template)]
    CommandLineInterface().run(["pybabel", "-q", "extract", *options, *sources])
    return set(messages(read(template)))


def test_the_promised_languages_are_there():
    assert {path.parts[-3] for path in CATALOGUES} >= {"ar", "de", "es", "fr", "zh_Hans"}


def test_no_message_is_missing_stale_or_fuzzy(in_the_code):
    for path in CATALOGUES:
        catalogue = read(path)
        done = {
            key for key, m in messages(catalogue).items() if all(forms(m.string)) and not m.fuzzy
        }
        assert (path, done ^ in_the_code, dict(catalogue.obsolete)) == (path, set(), {})


@each_catalogue
def test_placeholders_are_the_message_s_own(path):
    """Only a plural form that stands for one number alone may spell that number out."""
    catalogue = read(path)
    form_of = list(map(gettext.c2py(catalogue.plural_expr), range(200)))
    for message in messages(catalogue).values():
        wanted = placeholders(forms(message.id)[-1])
        assert len(forms(message.string)) == (catalogue.num_plurals if message.pluralizable else 1)
        for form, text in enumerate(forms(message.string)):
            implied = {"%(num)s"} if message.pluralizable and form_of.count(form) == 1 else set()
            assert wanted - implied <= placeholders(text) <= wanted, message.id


@each_catalogue
def test_the_compiled_catalogue_is_up_to_date(path):
    with path.with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for (context, text), message in messages(read(path)).items():
        if message.pluralizable:
            counts = (*range(200), 1_000_000)  # Portuguese has a form for millions alone
            assert {compiled.ngettext(*text, n) for n in counts} == set(message.string)
        else:
            found = compiled.pgettext(context, text) if context else compiled.gettext(text)
            assert found == message.string
