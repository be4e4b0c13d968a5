"""One HTML file that holds the player, plotly.js and a Recording, and plays offline."""

import gzip
import json
import posixpath
import re
from base64 import b64encode
from string import Template

from lvqviz.explain.markup import join, to_json
from lvqviz.exports.assets import WEB, plotly_gzipped, styles
from lvqviz.exports.recording import Recording

RELATIVE_IMPORT = re.compile(r'(?<=from ")\.\.?/[^"]+(?=")')


def packed(view: object, recording: Recording) -> str:
    return b64encode(gzip.compress(to_json({"view": view, **recording._asdict()}), 4)).decode()


def offline_file(title: str, parts: list[str]) -> bytes:
    page = Template((WEB / "hosts" / "offline.html").read_text(encoding="utf-8")).substitute(
        styles=styles("all.css", "standalone.css"),
        import_map=json.dumps({"imports": _modules("hosts/offline.js", {})}),
        plotly=b64encode(plotly_gzipped()).decode(),
        parts=json.dumps(parts),
        title=join(title),
    )
    return page.encode()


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
