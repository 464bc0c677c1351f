"""Work that a thousand tests would each repeat, done once or only when it is needed."""

import re
from functools import cached_property

from bs4 import BeautifulSoup
from jinja2 import FileSystemBytecodeCache
from werkzeug.routing import Rule

from hotseat_blackjack.testing import Page

_ID = re.compile(r"""\sid=["']?([^"'\s>]*)""")
_H1 = re.compile(r"<h1[\s>]")
_TITLE = re.compile(r"<title>\s*[^<\s]")
_CONTROL = re.compile(r"</?(?:main|form|button|input)\b[^>]*>")
_NOTICE = re.compile(r"<\w+\s[^>]*data-notice.{0,2000}", re.DOTALL)
_compile_builder = Rule._compile_builder
_builders = {}


class LazyPage(Page):
    """Most pages are only passed through, so one is parsed when more than its controls is read."""

    def __init__(self, response):
        self.status, self.headers, self.html = response.status_code, response.headers, response.text
        ids, headings = _ID.findall(self.html), _H1.findall(self.html)
        if len(ids) != len(set(ids)) or len(headings) != 1 or not _TITLE.search(self.html):
            super().__init__(response)  # which says what is wrong

    @cached_property
    def soup(self):
        return BeautifulSoup(self.html, "html.parser")

    @cached_property
    def _controls(self):
        return _excerpt(_CONTROL.findall(self.html))

    def values(self, attribute, within=""):
        if attribute not in self.html:
            return []
        if within:
            return super().values(attribute, within)
        return [str(tag[attribute]) for tag in self.soup.find_all() if tag.has_attr(attribute)]

    def field(self, name):
        return self._controls.field(name)

    @property
    def offered(self):
        return self._controls.offered

    @property
    def state(self):
        return self._controls.state

    @property
    def notice(self):
        if "data-notice" not in self.html:
            return None
        return _excerpt(_NOTICE.findall(self.html)).notice


def _excerpt(parts):
    page = Page.__new__(Page)
    page.soup = BeautifulSoup("".join(parts), "html.parser")
    return page


class CompiledTemplates(FileSystemBytecodeCache):
    """Each file is read once."""

    def __init__(self, folder):
        super().__init__(folder)
        self._codes = {}

    def load_bytecode(self, bucket):
        key = (bucket.key, bucket.checksum)
        bucket.code = self._codes.get(key)
        if not bucket.code:
            super().load_bytecode(bucket)
            self._codes[key] = bucket.code


def shared_url_builder(rule, append_unknown=True):
    """Werkzeug compiles two functions for each route of each app: most of what an app costs."""
    key = (rule.rule, repr(rule.defaults), append_unknown)

    def build(rule, /, **values):
        if key not in _builders:
            _builders[key] = _compile_builder(rule, append_unknown)
        return _builders[key](rule, **values)

    return build
