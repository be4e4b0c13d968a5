"""The one layout. A page fills the regions that it needs, and layout.css places them."""

from lvqviz.explain.markup import Child, Html, tag

# These pages are as long as their content, so their regions stand one under another at any width.
SCROLLING = ("compare", "sweep", "paper")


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
    """`top` stands above the `main` region with its stage, `text` or `controls` before it, and `panel` after it."""
    regions = {"top": top, "text": text, "main": tag("div.lvq-main", main), "controls": controls, "panel": panel}
    filled = None if kind in SCROLLING else " ".join(name for name, content in regions.items() if content)
    return tag(f"div.lvq-page.lvq-{kind}", *regions.values(), data_key=kind, data_regions=filled, **attributes)
