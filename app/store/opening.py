"""Opens the store that the settings name."""

import errno
import os
import sqlite3
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..settings import SettingError
from .base import Store, StoreError
from .database import FILE_NAME
from .fail_fast import FailFastStore
from .sqlite import SqliteStore


def open_store(settings: Mapping[str, Any]) -> FailFastStore:
    if url := settings["REDIS_URL"]:
        return FailFastStore(_redis(url, settings["REDIS_CHECK"]))
    return FailFastStore(_sqlite(settings["DATA_DIR"]))


def _sqlite(folder: Path) -> Store:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT) or not folder.is_dir():
            raise _unwritable(folder, error) from None  # a full one can still be read
    for path in (*folder.glob(f"{FILE_NAME}*"), *folder.glob("*.lock")):
        if not os.access(path, os.R_OK | os.W_OK) and path.exists():
            raise SettingError("DATA_DIR", f"this user may not write to {path}. Is it another's?")
    try:
        return SqliteStore(folder)
    except OSError as error:
        raise _unwritable(folder, error) from None
    except sqlite3.Error as error:
        problem = f"cannot lock the folder {folder} ({error}). Is a restore under way?"
        raise SettingError("DATA_DIR", problem) from None


def _unwritable(folder: Path, error: OSError) -> SettingError:
    return SettingError("DATA_DIR", f"cannot write to the folder {folder} ({error.strerror}).")


def _redis(url: str, is_checked: bool) -> Store:
    with explaining_redis_url():
        from .redis import RedisStore, UnsafeRedisError

        store = RedisStore(url, is_checked)
    try:
        store.check_settings()
    except UnsafeRedisError as error:
        raise SettingError("REDIS_URL", error) from None
    except StoreError:
        pass  # Redis is down. It is checked before the first save instead.
    return store


@contextmanager
def explaining_redis_url() -> Iterator[None]:
    """Turn a failure to import Redis's client, or to make one, into a SettingError."""
    try:
        yield
    except ModuleNotFoundError:
        problem = "it needs the redis extra: pip install '.[redis]'"
        raise SettingError("REDIS_URL", problem) from None
    except TypeError as error:
        raise SettingError("REDIS_URL", f"it has an option that is not known ({error}).") from None
    except ValueError:
        # The library's message may quote part of a password.
        raise SettingError("REDIS_URL", "write it as redis://host:port/0.") from None
