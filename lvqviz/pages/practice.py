"""The Practice page: one question at a time, a tally by case, and the way to a worksheet."""

import secrets
from collections.abc import Mapping, Sequence
from functools import lru_cache

from lvqviz.core.step import PULL, PUSH, STAY
from lvqviz.data.dataset import DataError
from lvqviz.data.numerals import read_number
from lvqviz.data.wording import in_words
from lvqviz.explain.markup import Child, Html, separated, table, tag
from lvqviz.explain.rule_table import rule_table
from lvqviz.link.actions import Action, Set, Submit
from lvqviz.link.experiment import parameters
from lvqviz.link.position import Position
from lvqviz.link.probe import PROBED
from lvqviz.link.values import own_rules_apart, query_text, read_or_note
from lvqviz.pages import player, toolbar
from lvqviz.pages.controls import app_link, forget_button, switch
from lvqviz.pages.fields import Field, field_html
from lvqviz.pages.layout import layout
from lvqviz.pages.page import Answer, Change, Page, Request
from lvqviz.pages.settings_form import MAIN_VARIANTS
from lvqviz.pages.slides import Slide, working_slide
from lvqviz.stage.probe_stage import ProbeStage
from lvqviz.teaching.questions import question
from lvqviz.teaching.slips import slips_html
from lvqviz.teaching.whole_numbers import COUNTER
from lvqviz.teaching.worksheet import place_text, prototypes_text

MOVES = {STAY: "stays", PULL: "pulled", PUSH: "pushed"}
MOST_ANSWERS = 1000  # that a browser keeps; the tally is of these

_question = lru_cache(maxsize=256)(question)


class Practice(Page):
    name, title = "practice", "Practice"

    def __init__(self, link: Mapping[str, str], request: Request) -> None:
        notes: list[str] = []
        self.variant = read_or_note("variant", PROBED, link, "lvq3", notes)
        seed = read_or_note("seed", COUNTER, link, secrets.randbelow(1_000_000), notes)
        number = read_or_note("number", COUNTER, link, 0, notes)
        super().__init__(link, request, notes, Position(arithmetic=True))
        self.question, self.key = _question(self.variant, seed, number), f"{self.variant} {seed} {number}"
        self.query = self.subject = query_text({"variant": self.variant, "seed": seed, "number": number})
        self.following = f"seed={seed}&number={(number + 1) % (COUNTER.high + 1)}"
        answer = request.answers.get(self.key)
        self.given = answer.given if answer and self._is_possible(answer.given) else None

    @property
    def stages(self) -> Sequence[ProbeStage]:
        is_held_back = self.asked.slide in ("", "question") if self.asked.bare else self.given is None
        return [ProbeStage(self.question.probe, is_question=True, is_held_back=is_held_back)]

    def apply(self, action: Action) -> Change:
        match action:
            case Set("variant", variant) if variant in PROBED.including(self.variant).titles:
                return self.linked(f"variant={variant}&{self.following}", view=None, slide=None, part=None)
            case Submit("answer", fields):
                # The verdict must be on what was just sent, even if a page elsewhere has answered this question.
                given, case = self._read(fields), self.question.context.step.branch
                answers = {**self.request.answers, self.key: Answer(given, True, self.question.is_right(given), case)}
                return self.linked(self.query)._replace(answers=dict(list(answers.items())[-MOST_ANSWERS:]))
        return super().apply(action)

    @property
    def _choices(self) -> dict[str, dict[int, str]]:
        """The options for each part of the answer, by its name. There are none where numbers are typed."""
        names = self.question.context.notation.names
        choices: dict[str, dict[str, dict[int, str]]] = {
            "nearest": {"The nearest": dict(enumerate(names))},
            "window": {"In the window": {1: "Yes", 0: "No"}},
            "moves": {name: {sign: f"{name} {verb}" for sign, verb in MOVES.items()} for name in names},
            "lands": {"x₁": {}, "x₂": {}},
        }
        return choices[self.question.kind]

    def _is_possible(self, given: Sequence[float]) -> bool:
        options = self._choices.values()
        return len(given) == len(options) and all(
            not each or part in each for part, each in zip(given, options, strict=True)
        )

    def _read(self, fields: Mapping[str, str]) -> tuple[float, ...]:
        if not all(fields.get(name, "").strip() for name in self._choices):
            lacks = {"moves": "Choose what happens to each prototype.", "lands": "Type both coordinates."}
            raise DataError(lacks.get(self.question.kind, "Choose an answer first."))
        given = tuple(read_number(fields[name], "," if "," in fields[name] else ".") for name in self._choices)
        if not self._is_possible(given) or max(map(abs, given)) > 1e6:
            raise DataError("That is not a possible answer.")
        return given

    def slides(self) -> list[Slide]:
        asked = tag("h1", self.question.text), tag("p", separated(". ", self._facts()), ".")
        right = tag("h1", "The answer: ", self._in_words(self.question.answer(self.question.context.step)), ".")
        return [
            Slide("question", asked, band=self._given_rule()),
            Slide("answer", (right, player.sentence()), band=player.rule_box()),
            working_slide(),
        ]

    def beyond_slides(self, by: int) -> Change:
        link = parameters(self.query)
        number = max(0, int(link["number"]) + by) % (COUNTER.high + 1)
        return Change(link | {"number": str(number), "bare": "1"})

    def fields(self) -> list[Field]:
        rules = PROBED.including(self.variant).titles
        return [Field("variant", "Practise", "The rule to practise.", "menu", self.variant, rules)]

    def _facts(self) -> list[str]:
        probe, words = self.question.probe, {"window": "window width w", "epsilon": "ε"}
        rates = [f"α = {probe.alpha}", *(f"{words[it]} = {getattr(probe.rule, it)}" for it in probe.rule.parameters)]
        sample = f"{place_text(probe.sample.x, probe.sample.y)}, class {probe.letters[probe.sample.label]}"
        return [f"Prototypes: {prototypes_text(probe)}", f"Sample: {sample}", ", ".join(rates)]

    def _given_rule(self) -> Child:
        """A learner is tested on the usual rules, and is given any other."""
        return self.variant not in MAIN_VARIANTS and rule_table(self.question.probe.rule)

    def html(self) -> Html:
        facts = tag("div", [tag("p", fact) for fact in self._facts()], self.given is None and self._given_rule())
        opening = tag("div.lvq-opening", map(field_html, self.fields()), facts, tag("h1", self.question.text))
        answer = self._form() if self.given is None else self._verdict(self.given)
        closing = tag("div.lvq-closing", answer, self._tally(), self._worksheet())
        scenes = [self.stages[0].scene]
        tools = (toolbar.present_button(self.position), toolbar.share_menu("Opens this question, with no answer."))
        main = (toolbar.bar(toolbar.legend(scenes), tools), player.stage_box())
        text, revealed = tag("div.lvq-text", opening, closing), str(self.given is not None).lower()
        return layout("practice", text=text, main=main, panel=player.panel(), data_revealed=revealed)

    def _form(self) -> Html:
        def part(name: str, options: dict[int, str], is_first: bool) -> Html:
            if not options:
                box = tag("input", name=name, autocomplete="off", inputmode="decimal", data_focus=is_first)
                return tag("label.lvq-field", f"{name}, to two decimals", box)
            radios = (switch(options[it], "radio", name=name, value=it, data_focus=is_first) for it in options)
            return tag("div.lvq-row", radios, role="radiogroup", aria_label=name)

        inputs = (part(name, options, index == 0) for index, (name, options) in enumerate(self._choices.items()))
        check = tag("div.lvq-row", tag("button.lvq-primary", "Check"), tag("p", role="alert"))
        return tag("form.lvq-reply", inputs, check, data_do="answer", data_key=self.key)

    def _verdict(self, given: tuple[float, ...]) -> Html:
        right = self._in_words(self.question.answer(self.question.context.step))
        lines = [tag("p", tag("b", "Right: "), right, ".")]
        if not self.question.is_right(given):
            said = tag("p", tag("b", "Not quite. "), "You said: ", self._in_words(given), ".")
            slips = self.question.slips(given)
            lines = [said, tag("p", "The answer: ", right, "."), *([slips_html(slips)] if slips else [])]
        address = f"practice?{query_text({'variant': self.variant})}&{self.following}"
        onwards = app_link(
            "Next question", address, "lvq-button.lvq-primary", "arithmetic", role="button", data_focus=True
        )
        return tag("div", tag("blockquote", lines, role="status"), onwards, data_key=self.key)

    def _in_words(self, answer: Sequence[float]) -> str:
        names, kind = self.question.context.notation.names, self.question.kind
        if kind == "nearest":
            return names[int(answer[0])]
        if kind == "window":
            return "in the window" if answer[0] else "outside the window"
        if kind == "moves":
            moves = [f"{name} is {MOVES[int(sign)]}" for name, sign in zip(names, answer, strict=True) if sign]
            return in_words(moves or ["nothing moves"])
        return place_text(*answer)

    def _tally(self) -> Child:
        answers = [answer for key, answer in self.request.answers.items() if key.startswith(f"{self.variant} ")]
        rows = []
        for case in self.question.probe.rule.cases:
            marks = [answer.is_right for answer in answers if answer.case == case.name]
            advice = "practise this" if sum(marks) < 0.75 * len(marks) else ""
            rows.append((case.when, f"{sum(marks)} of {len(marks)}", advice))
        forget = forget_button() if self.request.answers else None
        tally = bool(answers) and table("table.lvq-tally", ("Your tally", "right", "advice"), rows)
        return forget and tag("div.lvq-aside-part", tally, forget)

    def _worksheet(self) -> Html:
        """A form, so that both buttons use the number as it stands at the press."""
        seed = tag("input", type="number", name="seed", value=1, min=COUNTER.low, max=COUNTER.high, required=True)
        rule = own_rules_apart({"variant": self.variant})
        form = tag(
            "form.lvq-row",
            (tag("input", type="hidden", name=name, value=text) for name, text in rule.items()),
            tag("label", "Sheet number ", seed),
            tag("button", f"Worksheet for {self.question.probe.rule.title}"),
            tag("button", "Its answer key", name="key", value=1),
            action="lvq/worksheet",
            target="_blank",
        )
        return tag("details.lvq-aside-part", tag("summary", "A worksheet to print"), form)
