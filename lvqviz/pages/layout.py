"""The one layout. A page fills the regions that it needs, and layout.css places them."""

from lvqviz.explain.markup import Child, Html, tag


def layout(
    kind: str,
    *,
    top: Child = None,
    text: Child = None,
    main: Child = None,
    controls: Child = None,
    panel: Child = None,
    **attributes: object,
) -> Html:
    """`top` spans the page. `text` or `controls` stand before `main`, which has the stage, and `panel` after it."""
    regions = top, text, tag("div.lvq-main", main), controls, panel
    return tag(f"div.lvq-page.lvq-{kind}", regions, data_key=kind, **attributes)
