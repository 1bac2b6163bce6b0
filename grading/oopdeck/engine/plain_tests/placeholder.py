"""What the solution's names mean while a file's tests are listed, with no code at hand."""

from collections.abc import Iterator
from typing import Any

OPERATORS = "add sub mul truediv floordiv mod pow and or xor matmul lshift rshift".split()


class Placeholder:
    """Allows anything. `uses` notes each use, and whether a file could have learnt from it."""

    def __init__(self, uses: list[bool]) -> None:
        vars(self)["_uses"] = uses

    def _itself(self, *_: object, **__: object) -> Any:
        self._uses.append(False)
        return self

    def _asked(self, *_: object) -> Any:
        self._uses.append(True)
        return True

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or name in ("pytestmark", "marks", "check"):
            raise AttributeError(name)
        return self._itself()

    def __iter__(self) -> Iterator[Any]:
        self._asked()
        return iter([self])

    def __mro_entries__(self, bases: object) -> tuple[type, ...]:
        return (type("Placeholder", (), {"__init__": lambda *_, **__: None}),)

    def __index__(self) -> int:
        return int(self._asked())

    __call__ = __getitem__ = __setitem__ = __neg__ = __enter__ = __exit__ = _itself
    __bool__ = __contains__ = __lt__ = __le__ = __gt__ = __ge__ = _asked
    __len__ = __index__


for _name in OPERATORS:
    setattr(Placeholder, f"__{_name}__", Placeholder._itself)
    setattr(Placeholder, f"__r{_name}__", Placeholder._itself)
