"""The files that the browser loads. All of them come from installed packages; none from another host."""

import gzip
import re
from functools import cache
from importlib.resources import files
from pathlib import Path

WEB = Path(__file__).parents[1] / "web"


def plotly_path() -> Path:
    return Path(str(files("plotly").joinpath("package_data", "plotly.min.js")))


def styles() -> str:
    """Every style sheet in one."""
    names = re.findall(r'@import "(.+)"', (WEB / "styles" / "all.css").read_text(encoding="utf-8"))
    return "".join((WEB / "styles" / name).read_text(encoding="utf-8") for name in names)


@cache
def plotly_gzipped() -> bytes:
    return gzip.compress(plotly_path().read_bytes(), 6)
