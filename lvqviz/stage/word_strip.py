"""Prototypes and samples that are word counts, shown as words."""

from collections.abc import Sequence

import numpy as np

from lvqviz.core.arrays import Floats
from lvqviz.core.model import Model
from lvqviz.core.step import Move
from lvqviz.data.wording import counted
from lvqviz.data.words import split_words, word_counts
from lvqviz.explain.markup import Child, Html, join, separated, tag
from lvqviz.explain.notation import Notation
from lvqviz.explain.numbers import short, show
from lvqviz.explain.step_context import StepContext
from lvqviz.runs.points import Points

HEAVIEST, CHANGED = 6, 4  # how many words are listed for a prototype, and for each way that a step changes it


def marked_text(text: str, vocabulary: Sequence[str]) -> Html:
    """The words that count are marked."""
    pieces = (piece if index is None else tag("mark", piece) for piece, index in split_words(text, vocabulary))
    return tag("q", pieces)


def word_strip(notation: Notation, points: Points, model: Model, context: StepContext | None) -> Html:
    """Weights and changes are in word counts, whatever the scaling."""
    words = notation.feature_names

    def listed(weights: Floats, most: int, sign: str = "") -> Child:
        largest = [index for index in np.argsort(-weights, kind="stable")[:most].tolist() if weights[index] > 1e-9]
        each = (tag("span", words[it], " ", tag("small", sign, short(float(weights[it]), 2).text)) for it in largest)
        rest = int(np.count_nonzero(weights > 1e-9)) > most and ", …"
        return (separated(", ", each), rest) if largest else "nothing"

    def change(move: Move) -> Html:
        by, name = (move.after - move.before) * points.scale, notation.marks[move.prototype]
        gains, loses = listed(by, CHANGED, "+"), listed(-by, CHANGED, "−")
        return tag("p", name, " gains ", gains, tag("br"), name, " loses ", loses, data_from="move")

    def heaviest(name: Html, label: int, place: Floats) -> Html:
        weights = place * points.scale + points.offset
        return tag("p", name, f" ({notation.class_names[label]}): ", listed(weights, HEAVIEST))

    step: Child = None
    if context:
        text = marked_text(points.data.texts[points.training_ids[context.step.sample]], words)
        step = tag("p", text, notation.of_class(" ", context.label)), map(change, context.step.moves)
    prototypes = map(heaviest, notation.marks, model.labels, model.prototypes)
    return tag("div.lvq-word-strip", step, tag("small", "The heaviest words of each prototype"), prototypes)


def typed_text(notation: Notation, text: str, winner: int, distances: Sequence[float]) -> tuple[str, Html]:
    """The sentence on a text that the user typed, and the text with its known words."""
    words, label = notation.feature_names, notation.members[winner][0]
    count, name = round(sum(word_counts(text, words))), notation.names[winner]
    sentence = f"{name} is the nearest prototype, so the sentence gets class {notation.class_names[label]}."
    if not count:
        sentence = f"None of its words is known, so its class is a blind guess: {notation.class_names[label]}."
    ranked = sorted(range(len(distances)), key=distances.__getitem__)[:3]
    each = separated(", ", ((notation.marks[it], " ", show(distances[it], 3).text) for it in ranked))
    near = tag("p", "Distances: ", each, ".", count < 3 and " With so few words, the lightest prototype tends to win.")
    known = tag("p", marked_text(text, words), f" has {counted(count, 'known word')}. The others do not count.")
    vocabulary = tag("details", tag("summary", f"The {len(words)} known words"), ", ".join(words))
    return sentence, join(known, near, vocabulary)
