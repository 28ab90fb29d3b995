"""Importing a module only when it is first used, so that an idle site does not hold NumPy."""

from pkgutil import resolve_name
from typing import Any


class _Lazy:
    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        value = vars(self)[attribute] = getattr(resolve_name(self._name), attribute)
        return value

    def __getitem__(self, key: object) -> Any:
        return resolve_name(self._name)[key]

    def __call__(self, *arguments: object) -> Any:
        return resolve_name(self._name)(*arguments)

    def __reduce__(self) -> tuple[object, ...]:
        return lazy, (self._name,)


def lazy(name: str) -> Any:
    """Stand for "module:" or "module:member". It pickles as that name, which imports nothing."""
    return _Lazy(name)
