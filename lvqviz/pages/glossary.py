"""Other books' words and symbols, for someone who is copying an exercise from one."""

from lvqviz.view.markup import Html, table, tag

OTHER_WORDS = {
    "Weight vector, neuron, codebook or reference vector": "Prototype",
    "Input vector or pattern": "Sample",
    "Window ε, with “min ratio > 1 − ε and max ratio < 1 + ε”": "Threshold s = 1/(1 + ε)",
    "Window ε, with “min ratio > (1 − ε)(1 + ε)”": "Threshold s = 1 − ε²",
    "LVQ3's factor m or β": "ε",
    "LVQ2.1": "LVQ2",
}


def glossary() -> Html:
    words = table("table.lvq-glossary", ("Your book may say", "Here it is"), OTHER_WORDS.items())
    return tag("details", tag("summary", "Other books' words"), words, data_key="glossary")
