"""What a benchmark reports."""

from typing import NamedTuple


class Result(NamedTuple):
    """One measured figure, with the target that it must meet if it has one."""

    name: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None
