"""`python -m benchmarks [NAME ...]` prints each figure beside its target, and fails if one is missed."""

import importlib
import sys

USUAL = (
    "playback",
    "dragging",
    "comparing",
    "scaling",
    "dimensions",
    "classroom",
    "crowd",
    "neighbours",
    "site",
    "features",
    "tables",
    "classifier",
    "library",
)
ON_REQUEST = ("endurance",)  # ten minutes


def main() -> None:
    names = sys.argv[1:] or USUAL
    if unknown := set(names) - {*USUAL, *ON_REQUEST}:
        sys.exit(f"No benchmark {', '.join(unknown)}. Choose from {', '.join(USUAL + ON_REQUEST)}.")
    missed = 0
    for name in names:
        print(f"\n{name}", flush=True)
        for result in importlib.import_module(f"benchmarks.{name}").measure():
            low, high = result.at_least, result.at_most
            met = (low is None or result.value >= low) and (high is None or result.value <= high)
            target = f"at least {low:g}" if low is not None else f"at most {high:g}" if high is not None else ""
            print(
                f"  {result.name:62} {result.value:10.4g} {result.unit:9} {target}{'' if met else '  MISSED'}",
                flush=True,
            )
            missed += not met
    sys.exit(f"\n{missed} targets missed." if missed else 0)


if __name__ == "__main__":
    main()
