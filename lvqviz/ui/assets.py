"""The files that the browser loads. All of them come from installed packages; none from another host."""

import gzip
from functools import cache
from importlib.resources import files
from pathlib import Path

WEB = Path(__file__).parents[1] / "web"
PLOTLY = Path(str(files("plotly").joinpath("package_data", "plotly.min.js")))


@cache
def plotly_gzipped() -> bytes:
    return gzip.compress(PLOTLY.read_bytes(), 6)
