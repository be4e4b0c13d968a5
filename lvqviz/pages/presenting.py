"""Shows one Slide of any page, with the settings in one line and the rest in a drawer."""

from lvqviz.explain.markup import Html, button, tag
from lvqviz.link.settings import SETTINGS
from lvqviz.pages import toolbar
from lvqviz.pages.controls import menu
from lvqviz.pages.fields import Field, field_html, groups_html
from lvqviz.pages.layout import layout
from lvqviz.pages.page import Page
from lvqviz.pages.run_page import RunPage
from lvqviz.pages.timeline import timeline

SHORT_TITLES = {"metric_rate": "Ω rate", "variant": ""}
SYMBOLS = {name: row.symbol for name, row in SETTINGS.items() if row.symbol} | SHORT_TITLES


def presentation(page: Page) -> Html:
    slide, scenes, fields = page.slide, [stage.scene for stage in page.stages], page.fields()
    shown = {field.name for field in fields}
    groups = [
        group._replace(items=[it for it in group.items if not (isinstance(it, Field) and it.name in shown)])
        for group in page.sidebar()
    ]
    layers = tag("details", tag("summary", "Layers"), toolbar.layer_switches(scenes)) if scenes else None
    drawer = menu("Settings", tag("div.lvq-row", toolbar.undo_buttons()), groups_html(groups), page.drawer(), layers)
    turns = (
        button(text, data_player="click", value=way, aria_label=f"{name} slide", title=f"{name} slide ({key})")
        for text, way, name, key in (("‹", -1, "Previous", "Page Up"), ("›", 1, "Next", "Page Down"))
    )
    top = toolbar.bar(
        tag("div.lvq-presenting", map(_in_line, fields), isinstance(page, RunPage) and page.fixed_values()),
        bool(scenes) and slide.has_stage and toolbar.legend(scenes),
    )
    beside = slide.panel and tag("section.lvq-panel", slide.panel, data_paged=True, aria_label="Arithmetic")
    main = (
        tag("div.lvq-slide-words", slide.words, data_paged=not slide.panel, data_key=slide.name),
        tag("div.lvq-beside", page.picture(), beside, hidden=not slide.has_stage),
        slide.has_stage and page.outcomes_key(),
        tag("div.lvq-slide-band", slide.band),
        toolbar.bar(page.under_stage(), turns, drawer, toolbar.present_button(page.position)),
        isinstance(page, RunPage) and slide.walks == "run" and timeline(page.stages, gives_away=page.shows_results),
    )
    return layout("slide", top=top, main=main, data_slide=slide.name, data_walks=slide.walks)


def _in_line(field: Field) -> Html:
    """A setting that has a symbol goes by that."""
    symbol = SYMBOLS.get(field.name)
    return tag("div", field_html(field._replace(is_title_hidden=symbol is not None)), data_symbol=symbol)
