"""“Change the rule”: a switch for each entry of the rule's table, the presets, and what to do with the result."""

from dataclasses import replace

from lvqviz.core.own_rules import ASKED, CLASS_WORDS, LETTERS, WINDOW_WORDS, letters_of
from lvqviz.core.rules import Rule
from lvqviz.core.variants import PRESETS, is_whole_table, rule_named
from lvqviz.data.dataset import DataError
from lvqviz.explain.markup import Child, Html, tag
from lvqviz.link.comparison import Comparison
from lvqviz.link.experiment import Experiment
from lvqviz.link.values import query_text
from lvqviz.pages.controls import app_link, menu, menu_item
from lvqviz.pages.fields import options_html

ENTRIES = {"P": "pull", "p": "pull ε", "0": "–", "x": "push ε", "X": "push"}
PRESET_NAMES = ("lvq2-original", "lvq2-hagan", "lvq3-pak", "lvq3-printed", *PRESETS)


def rule_editor(experiment: Experiment, origin: Rule | None) -> Html:
    settings, rule = experiment.settings, experiment.settings.rule
    presets = (
        menu_item(it.title, it.summary, data_set="variant", value=it.name, data_closes=True)
        for it in map(rule_named, PRESET_NAMES)
    )
    links: list[Child] = [menu("Presets", presets)]
    if origin and origin.name != rule.name:
        both = Comparison(replace(settings, variant=origin.name), settings, experiment.edits)
        title = origin.title if origin.title != rule.title else "the rule before"
        links.append(app_link(f"Compare with {title}", f"compare?{both.query}", "lvq-button", takes="step"))
    if is_whole_table(rule):
        links.append(app_link("Practise it", f"practice?{query_text({'variant': rule.name})}", "lvq-button"))
    heading = tag("summary", "Change the rule")
    return tag("details.lvq-editor", heading, tag("div.lvq-row", links), switches(rule), data_key="editor")


def switches(rule: Rule) -> Html:
    """A change to one is the action Set("rule", text), which `switched` reads."""
    if not is_whole_table(rule):
        return tag("p.lvq-caption", f"{rule.title} is more than a table. Start from LVQ1, LVQ2, LVQ3 or a preset.")
    letters = letters_of(rule)

    def switch(asked: tuple[bool, ...], role: str) -> Html:
        place = 3 * ASKED.index(asked) + "jk".index(role)
        options = options_html({f"{place} {it}": ENTRIES[it] for it in ENTRIES}, f"{place} {letters[place]}")
        about = f"{role}: {CLASS_WORDS[asked[:2]][1]}, {WINDOW_WORDS[asked[2]][1]}"
        return tag("td", tag("select", options, data_set="rule", aria_label=about))

    def row(*classes: bool) -> Html:
        cells = [switch((*classes, in_window), role) for in_window in (True, False) for role in "jk"]
        return tag("tr", tag("th", CLASS_WORDS[classes][1], scope="row"), cells)

    rows = [row(j_same, k_same) for j_same in (True, False) for k_same in (True, False)]
    sides = tag("tr", tag("td"), [tag("th", it, colspan=2, scope="colgroup") for it in ("in the window", "outside")])
    head = tag("thead", sides, tag("tr", tag("td"), [tag("th", role, scope="col") for role in "jkjk"]))
    return tag("table.lvq-switches", tag("caption", f"Now: {rule.title}"), head, tag("tbody", rows))


def switched(rule: Rule, text: str) -> str:
    """The name of the rule after one switch. It names only that switch, so quick changes to several all count."""
    place, _, letter = text.partition(" ")
    if is_whole_table(rule) and place in map(str, range(len(letters := letters_of(rule)))):
        letters = letters[: int(place)] + letter + letters[int(place) + 1 :]
        if LETTERS.fullmatch(letters):
            return rule_named(letters).name
    raise DataError("This rule has no such switch.")
