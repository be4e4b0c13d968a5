"""One HTML file that holds the player, plotly.js and a Recording, and plays offline."""

import gzip
import json
import posixpath
import re
from base64 import b64encode
from html import escape
from string import Template

import msgspec

from lvqviz.experiment.position import Position
from lvqviz.pages import parts
from lvqviz.pages.layout import layout
from lvqviz.pages.timeline import timeline
from lvqviz.service.assets import WEB, plotly_gzipped, styles
from lvqviz.service.messages import PageView
from lvqviz.view.markup import tag
from lvqviz.view.recording import record
from lvqviz.view.stages import RunStage

RELATIVE_IMPORT = re.compile(r'(?<=from ")\.\.?/[^"]+(?=")')


def offline_page(stage: RunStage, position: Position) -> bytes:
    """It opens at `position`, with that zoom, those layers and that phase."""
    run_frames, _ = stage.played()
    title, scenes, recording = (
        run_frames.trained.experiment.settings.title,
        [stage.scene],
        record(run_frames, position.step),
    )
    tools = (parts.layers_menu(scenes, offers_effects=False), parts.share_menu(None))
    main = (
        parts.toolbar(parts.legend(scenes), tools),
        parts.views_switch(stage.scene),
        parts.stages(),
        parts.transport(scenes, position),
        timeline([stage]),
    )
    html = layout(
        "offline",
        top=tag("header.lvq-header", tag("h1", title)),
        main=main,
        panel=parts.panel(first=parts.status(), with_readable=True),
    )
    notes = [*stage.notes, *filter(None, [recording.note])]
    view = PageView("", title, "", "", position, position, str(html), scenes, [None], notes)
    content = msgspec.json.encode({"view": view, **recording._asdict()})
    page = Template((WEB / "hosts" / "offline.html").read_text(encoding="utf-8")).substitute(
        styles=styles("all.css", "standalone.css"),
        import_map=json.dumps({"imports": _modules("hosts/offline.js", {})}),
        plotly=b64encode(plotly_gzipped()).decode(),
        recording=b64encode(gzip.compress(content, 4)).decode(),
        title=escape(title),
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
