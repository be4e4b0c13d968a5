"""The Practice page: one question at a time, a tally by case, and the way to a worksheet."""

import secrets
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from html import escape
from typing import Any

import streamlit as st

from lvqviz.core.rules import PULL, PUSH, STAY, VARIANTS
from lvqviz.experiment.kinds import read_or_note
from lvqviz.experiment.probe import PROBED, Marker
from lvqviz.lessons.practice import Answer, Question, question
from lvqviz.lessons.scenes import COUNTER
from lvqviz.lessons.worksheet import listed, position
from lvqviz.ui.component import player
from lvqviz.ui.visit import Opening, current_visit
from lvqviz.ui.widgets import bound, plain

MOVES = {STAY: "stays", PULL: "pulled", PUSH: "pushed"}

remembered_question = lru_cache(maxsize=256)(question)


@dataclass
class Drill:
    variant: str = "lvq3"
    seed: int = field(default_factory=lambda: secrets.randbelow(10_000))
    number: int = 0
    given: Answer | None = None
    asked: Counter[tuple[str, str]] = field(default_factory=Counter)  # by variant and case
    right: Counter[tuple[str, str]] = field(default_factory=Counter)
    opening: Opening = field(default_factory=Opening)

    @property
    def question(self) -> Question:
        return remembered_question(self.variant, self.seed, self.number)

    def commit(self, given: Answer) -> None:
        case = self.variant, self.question.context.step.branch
        self.given = given
        self.asked[case] += 1
        self.right[case] += self.question.is_right(given)

    def go_on(self, variant: str | None = None) -> None:
        self.variant, self.number, self.given = variant or self.variant, self.number + 1, None


def practice() -> None:
    drill: Drill = st.session_state.setdefault("practice", Drill())
    notes: list[str] = []
    if link := current_visit().link_on_entering("practice"):
        before = drill.variant, drill.seed, drill.number
        for name, kind in (("variant", PROBED), ("seed", COUNTER), ("number", COUNTER)):
            setattr(drill, name, read_or_note(name, kind, link, getattr(drill, name), notes))
        if before != (drill.variant, drill.seed, drill.number):
            drill.given = None

    with st.container(key="study", horizontal=True):
        with st.container(key="study-text"):
            chosen = bound("practice-variant", drill.variant, drill.go_on)
            st.selectbox(
                "Practise",
                list(PROBED.titles),
                format_func=PROBED.titles.__getitem__,
                label_visibility="collapsed",
                **chosen,
            )
            for note in notes:
                plain(note, "error")
            _ask(drill)
            _tally(drill)
            _worksheet(drill)
        with st.container(key="study-stage"):
            data = {"probe": drill.question.probe, "revealed": drill.given is not None}
            player(
                "question",
                drill.opening,
                {**data, "link": f"variant={drill.variant}&seed={drill.seed}&number={drill.number}"},
            )


def _ask(drill: Drill) -> None:
    asked, rule = drill.question, VARIANTS[drill.variant]
    probe = asked.probe
    rates = [f"α = {probe.alpha}", *[f"window width w = {probe.window}"] * rule.has_window]
    rates += [f"ε = {probe.epsilon}"] * rule.has_epsilon
    st.html(
        f'<div class="lvq-prose"><p>Prototypes: {listed(asked.context, probe.prototypes)}<br>'
        f"Sample: {position(probe.sample)}, class {probe.letters[probe.sample.label]}<br>{', '.join(rates)}</p>"
        f"<h1>{asked.text}</h1></div>"
    )
    if drill.given is None:
        with st.form(f"answer-{drill.variant}-{drill.seed}-{drill.number}", border=False):
            parts = _inputs(asked, f"{drill.variant}-{drill.seed}-{drill.number}")
            if st.form_submit_button("Check", type="primary"):
                if None in parts:
                    plain("Give a whole answer first.", "error")
                else:
                    drill.commit(tuple(parts))
                    st.rerun()
        return

    answer = _in_words(asked, asked.answer(asked.context.step))
    if asked.is_right(drill.given):
        verdict = f"<b>Right:</b> {answer}."
    else:
        slip = asked.slip(drill.given)
        verdict = f"<b>Not quite.</b> You said: {_in_words(asked, drill.given)}.<br>The answer: {answer}."
        verdict += f"<br><b>One slip gives exactly that:</b> {escape(slip)}" if slip else ""
    st.html(f'<div class="lvq-prose" role="status"><blockquote><p>{verdict}</p></blockquote></div>')
    st.button("Next question", type="primary", on_click=drill.go_on)


def _inputs(asked: Question, key: str) -> list[Any]:
    names = asked.context.notation.names

    def choice(label: str, titles: dict[int, str], index: int | None = None) -> int | None:
        look: dict[str, Any] = {"horizontal": True, "label_visibility": "collapsed", "key": f"{label}-{key}"}
        return st.radio(label, list(titles), index, titles.__getitem__, **look)

    if asked.kind == "nearest":
        return [choice(asked.text, dict(enumerate(names)))]
    if asked.kind == "window":
        return [choice(asked.text, {1: "Yes", 0: "No"})]
    if asked.kind == "moves":
        return [choice(name, {sign: f"{name} {verb}" for sign, verb in MOVES.items()}, 0) for name in names]
    with st.container(horizontal=True):
        return [
            st.number_input(f"{axis}, to two decimals", -1e6, 1e6, None, 0.1, "%g", f"{axis}-{key}")
            for axis in ("x₁", "x₂")
        ]


def _in_words(asked: Question, answer: Answer) -> str:
    names = asked.context.notation.names
    if asked.kind == "nearest":
        return names[int(answer[0])]
    if asked.kind == "window":
        return "in the window" if answer[0] else "outside the window"
    if asked.kind == "moves":
        moves = [f"{name} is {MOVES[int(sign)]}" for name, sign in zip(names, answer, strict=True) if sign]
        return " and ".join(moves) or "nothing moves"
    return position(Marker(answer[0], answer[1], 0))


def _tally(drill: Drill) -> None:
    counts = {
        case.when: (drill.right[drill.variant, case.name], drill.asked[drill.variant, case.name])
        for case in VARIANTS[drill.variant].cases
    }
    rows = "".join(
        f"<tr><td>{when}</td><td>{right} of {asked}</td><td>{'practise this' * (right < asked * 0.75)}</td></tr>"
        for when, (right, asked) in counts.items()
    )
    st.html(f'<table class="lvq-tally"><tr><th>Your tally</th><th>right</th><td></td></tr>{rows}</table>')


def _worksheet(drill: Drill) -> None:
    with st.expander("A worksheet to print"):
        seed = st.number_input("Sheet number (its seed)", COUNTER.low, COUNTER.high, 1)
        address = f"lvq/worksheet?variant={drill.variant}&amp;seed={seed}"
        title = f"Worksheet for {VARIANTS[drill.variant].title}"
        st.html(
            f'<div class="lvq-prose"><p><a target="_blank" href="{address}">{title}</a>'
            f' and <a target="_blank" href="{address}&amp;key=1">its answer key</a></p></div>'
        )
