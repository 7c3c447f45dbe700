"""What hooks load is made of named tuples, as dataclasses take 15 ms to set up."""

from collections.abc import Iterable
from typing import Any, Generic, NamedTuple, TypeVar

T = TypeVar("T", bound=NamedTuple)


class Named(dict[str, Any], Generic[T]):
    """A named tuple on its way to the page. As JSON, it would otherwise lose its names."""


def named(values: Iterable[T]) -> list[Named[T]]:
    return [Named(zip(value._fields, value, strict=True)) for value in values]
