"""Reading a TOML file so that every complaint names the file and the key."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

from ..errors import OopdeckError
from .decoding import read_text

T = TypeVar("T")
KINDS = {str: "text", int: "a whole number", bool: "true or false", list: "a list", dict: "a table"}


class Table:
    """One table of a TOML file. `prefix` is the way to it, such as `tasks[2].`."""

    def __init__(self, file: Path, values: dict[str, Any], prefix: str = "") -> None:
        self.file = file
        self.values = values
        self._prefix = prefix

    def error(self, key: str, complaint: str) -> OopdeckError:
        return OopdeckError(f"{self.file}: {self._prefix}{key}: {complaint}")

    def get(self, key: str, kind: type[T], default: T | None = None) -> T:
        value = self.values.get(key, default)
        if value is None:
            raise self.error(key, "is missing")
        if type(value) is not kind:
            raise self.error(key, f"must be {KINDS[kind]}, not {value!r}")
        return value

    def texts(self, key: str, default: list[str] | None = None) -> tuple[str, ...]:
        values = self.get(key, list, default)
        if not all(isinstance(value, str) for value in values):
            raise self.error(key, "must be a list of texts in quotes")
        return tuple(values)

    def table(self, key: str) -> "Table":
        return Table(self.file, self.get(key, dict, {}), f"{self._prefix}{key}.")

    def tables(self, key: str) -> list["Table"]:
        values = self.get(key, list)
        if not values or not all(isinstance(value, dict) for value in values):
            raise self.error(key, f"must be one or more [[{key}]] tables")
        return [Table(self.file, value, f"{key}[{n}].") for n, value in enumerate(values, 1)]

    def allow_only(self, keys: Iterable[str]) -> None:
        known = sorted(keys)
        for key in self.values:
            if key not in known:
                raise self.error(key, f"is not known here. Choose from: {', '.join(known)}")

    def require_format(self, newest: int) -> None:
        """A file that names no format is of the first."""
        if not 1 <= self.get("format", int, 1) <= newest:
            raise self.error("format", f"this oopdeck reads format {newest}; is it out of date?")


def read_toml(file: Path) -> Table:
    # Imported here, since a child is sent the course and reads none of it.
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        import tomli as tomllib

    try:
        return Table(file, tomllib.loads(read_text(file)))
    except OSError as error:
        raise OopdeckError(f"{file}: cannot be read: {error.strerror}") from error
    except tomllib.TOMLDecodeError as error:
        raise OopdeckError(f"{file}: is not valid TOML: {error}") from error
