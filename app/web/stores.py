"""Opens the store that the settings name."""

import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..settings import SettingError
from ..store.base import Store
from ..store.fail_fast import FailFastStore
from ..store.sqlite import SqliteStore


def open_store(settings: Mapping[str, Any]) -> FailFastStore:
    url = settings["REDIS_URL"]
    return FailFastStore(_redis(url) if url else _sqlite(settings["DATA_DIR"]))


def _sqlite(folder: Path) -> Store:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        problem = f"cannot write to the folder {folder} ({error.strerror})."
        raise SettingError("DATA_DIR", problem) from None
    return SqliteStore(folder)


def _redis(url: str) -> Store:
    try:
        from ..store.redis import RedisStore

        return RedisStore(url)
    except ModuleNotFoundError:
        problem = "it needs the redis extra: pip install '.[redis]'"
        raise SettingError("REDIS_URL", problem) from None
    except ValueError:
        # The library's message may quote part of a password.
        raise SettingError("REDIS_URL", "write it as redis://host:port/0.") from None
