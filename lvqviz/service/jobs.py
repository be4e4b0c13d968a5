"""Work that may take long. The service describes it, and its host decides where it runs."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Job(NamedTuple):
    """The call `function(*arguments)`. The function, its arguments and its result must all survive pickling.

    Callers that wait for the same `key` at the same time get the same object back, so none may change it.
    """

    key: str  # equal for identical work
    seconds: float  # a rough estimate, which keeps short jobs from waiting behind long ones
    function: Callable[..., Any]
    arguments: tuple[Any, ...]


RunInWorker = Callable[[Job], Any]


def run_here(job: Job) -> Any:
    """The `RunInWorker` of a host that has no other process."""
    return job.function(*job.arguments)
