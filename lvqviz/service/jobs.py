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
    parts: int = 0  # If set, the result lists one call for each part, whose number is the last argument.

    def each_part(self) -> list["Job"]:
        return [self._replace(arguments=(*self.arguments, part), parts=0) for part in range(self.parts)]


RunInWorker = Callable[[Job], Any]


def run_here(job: Job) -> Any:
    """The `RunInWorker` of a host that has no other process."""
    return list(map(run_here, job.each_part())) if job.parts else job.function(*job.arguments)
