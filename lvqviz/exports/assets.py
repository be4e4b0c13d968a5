"""The files that the browser loads. All of them come from installed packages; none from another host."""

import gzip
import re
from functools import cache
from importlib.resources import files
from pathlib import Path

WEB = Path(__file__).parents[1] / "web"


def plotly_path() -> Path:
    return Path(str(files("plotly").joinpath("package_data", "plotly.min.js")))


def styles(*names: str) -> str:
    """These style sheets, and all that they import, in one."""
    joined = "".join((WEB / "styles" / name).read_text(encoding="utf-8") for name in names)
    return re.sub(r'@import "(.+)" layer\((.+)\);', lambda it: f"@layer {it[2]} {{\n{styles(it[1])}}}", joined)


@cache
def plotly_gzipped() -> bytes:
    return gzip.compress(plotly_path().read_bytes(), 6)
