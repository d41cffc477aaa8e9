"""Adds a field to a named tuple without changing how the tuple unpacks."""

from collections.abc import Iterable
from typing import Any, ClassVar, Self


class ExtraField:
    """A mixin for a released named tuple that has since gained a field.

    Callers unpack such a tuple, so it cannot grow. The new field is an attribute instead, and the
    constructor's optional last argument. This class makes `_replace`, `_asdict`, `_make` and `repr`
    include it. Comparing and hashing ignore it, as they do for any tuple. Unlike the tuple's own
    fields it can be assigned to, which released code may rely on.
    """

    _extra_field: ClassVar[str]

    @classmethod
    def _make(cls, iterable: Iterable[Any]) -> Self:
        return cls(**iterable._asdict()) if isinstance(iterable, cls) else cls(*iterable)

    def _asdict(self) -> dict[str, Any]:
        fields: dict[str, Any] = super()._asdict()  # type: ignore[misc]
        return fields | {self._extra_field: getattr(self, self._extra_field)}

    def _replace(self, /, **changes: Any) -> Self:
        extra = changes.pop(self._extra_field, getattr(self, self._extra_field))
        return self._make([*super()._replace(**changes), extra])  # type: ignore[misc]

    __replace__ = _replace  # For `copy.replace`, from Python 3.13.

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self._asdict().items())
        return f"{type(self).__name__}({fields})"
