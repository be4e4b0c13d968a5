"""One HTML file that holds the player, plotly.js and a Recording, and plays offline."""

import gzip
import json
import posixpath
import re
from base64 import b64encode
from html import escape
from string import Template

import msgspec

from lvqviz.ui.assets import WEB, plotly_gzipped
from lvqviz.view.recording import Recording

RELATIVE_IMPORT = re.compile(r'(?<=from ")\.\.?/[^"]+(?=")')


def standalone_page(recording: Recording, title: str, step: int) -> str:
    styles = re.findall(r'@import "(.+)"', (WEB / "styles" / "all.css").read_text(encoding="utf-8"))
    return Template((WEB / "standalone.html").read_text(encoding="utf-8")).substitute(
        styles="".join((WEB / "styles" / name).read_text(encoding="utf-8") for name in styles),
        import_map=json.dumps({"imports": _modules("standalone.js", {})}),
        plotly=b64encode(plotly_gzipped()).decode(),
        recording=b64encode(gzip.compress(msgspec.json.encode(recording), 6)).decode(),
        title=escape(title),
        step=step,
    )


def _modules(name: str, found: dict[str, str]) -> dict[str, str]:
    """`name` and all that it imports, as data URLs. Those have no folder, so imports become bare names."""

    def bare(match: re.Match[str]) -> str:
        imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), match[0]))
        _modules(imported, found)
        return f"lvq/{imported}"

    if f"lvq/{name}" not in found:
        found[f"lvq/{name}"] = ""
        source = RELATIVE_IMPORT.sub(bare, (WEB / name).read_text(encoding="utf-8"))
        found[f"lvq/{name}"] = f"data:text/javascript;base64,{b64encode(source.encode()).decode()}"
    return found
