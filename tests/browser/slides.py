"""Gives a presentation with Page Down alone, and says what is wrong with each slide."""

FAULTS = """() => {
    const shown = it => it.checkVisibility({ visibilityProperty: true });
    const all = selector => [...document.querySelectorAll(selector)].filter(shown);
    const size = it => parseFloat(getComputedStyle(it).fontSize) * (it.getScreenCTM?.().a ?? 1) / innerHeight;
    const name = it => `${it.className.baseVal ?? it.className} “${it.textContent.slice(0, 30)}”`;
    const detail = `:is(.lvq-slide-words, .lvq-slide-band, .lvq-panel, .lvq-side) :is(p, li, td, th, label, figcaption),
        .lvq-area text, .lvq-steps mn:not(:is(msub, msup) *)`;
    const boxes = '[data-paged], .lvq-slide-band, .lvq-main, .lvq-page, .lvq-wide, .lvq-features, [data-testid=stMain]';
    return [
        ...all('.lvq-sentence').filter(it => size(it) < 0.035).map(it => `small: ${name(it)}`),
        ...all(detail).filter(it => size(it) < 0.025).map(it => `small: ${name(it)}`),
        ...all(boxes).filter(it => Math.max(it.scrollHeight - it.clientHeight, it.scrollWidth - it.clientWidth) > 2)
            .map(it => `overflows: ${name(it)}`),
        ...all('.lvq-area').filter(it => it.clientHeight < 0.27 * innerHeight).map(it => `low: ${it.clientHeight}`),
        ...all('.lvq-slide-words').filter(it => !it.innerText.trim()).map(() => 'no words'),
    ];
}"""


def slides(tab, path, most=60):
    """Yields the link's parameters at each slide, until the clicker leaves this lesson or changes nothing."""
    tab.jump(f"{path}&bare=1")
    first = tab.link_has(slide=...)
    link, seen = first, []
    while link not in seen and all(link.get(it) == first.get(it) for it in ("lesson", "number", "prototypes")):
        assert len(seen) < most
        seen.append(link)
        yield link
        tab.key("PageDown")
        if tab.settled().button("Pause").is_visible():
            tab.key("PageDown")
        link = tab.settled().link_has()
