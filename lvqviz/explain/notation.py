"""What classes, prototypes and features are called, and how vectors are written out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from string import ascii_lowercase, ascii_uppercase

from lvqviz.core.arrays import Floats
from lvqviz.core.boxes import Box, box_size
from lvqviz.data.dataset import NO_CLASS
from lvqviz.data.wording import isolated
from lvqviz.explain.markup import Child, Html, tag
from lvqviz.explain.mathml import formula
from lvqviz.explain.numbers import Shown, coordinates, decimals_for, relation, show
from lvqviz.runs.plan import Member
from lvqviz.runs.trained import Trained

MOST_WHOLE = 4  # A vector with more features than this is shown as a table.


def class_letters(class_names: tuple[str, ...]) -> tuple[str, ...]:
    """A class that is named by one letter keeps it, and so do digits. No other class gets a letter that is in use."""
    if all(len(name) == 1 and name.isalnum() for name in class_names):
        return class_names
    # If there is a class B, B+ or B2, a prototype B1 of another class would be taken for one of its own.
    in_use = {name[0].upper() for name in class_names if name and not any(map(str.isalpha, name[1:]))}
    free = (letter * length for length in count(1) for letter in ascii_uppercase if letter * length not in in_use)
    return tuple(name if len(name) == 1 and name.isalpha() else next(free) for name in class_names)


def prototype_name(letter: str, number: int) -> str:
    """A1, A2, … for class A. Class 5 has 5a, 5b, …, 5z, 5aa, since 51 would read as a number."""
    if letter.isalpha():
        return f"{letter}{number}"
    suffix = ""
    while number > 0:
        number, last = divmod(number - 1, len(ascii_lowercase))
        suffix = ascii_lowercase[last] + suffix
    return letter + suffix


def class_mark(label: int, text: str) -> Html:
    """A name, after the shape and in the colour of its class."""
    return tag("b.lvq-name", isolated(text), data_class=label)


@dataclass(frozen=True)
class Notation:
    """The names that a run is shown with, and the scale of its numbers."""

    class_names: tuple[str, ...]
    members: list[Member]
    home: Box
    feature_names: tuple[str, ...]
    typed_names: Mapping[Member, str]
    chosen_decimals: int | None = None  # results then have this many, in place of what suits the data

    @classmethod
    def of(cls, trained: Trained) -> "Notation":
        data = trained.points.data
        return cls(data.class_names, trained.members, trained.points.home, data.feature_names, trained.typed_names)

    @property
    def has_classes(self) -> bool:
        return self.class_names != (NO_CLASS,)

    @property
    def fits_whole(self) -> bool:
        return len(self.feature_names) <= MOST_WHOLE

    @cached_property
    def names(self) -> list[str]:
        letters, taken = class_letters(self.class_names) if self.has_classes else "w", set(self.typed_names.values())

        def usual(label: int, number: int) -> str:
            name = prototype_name(letters[label], number)
            return f"{name}′" if name in taken else name

        return [self.typed_names.get(member) or usual(*member) for member in self.members]

    @cached_property
    def marks(self) -> list[Html]:
        """Each prototype's name, with the shape of its class."""
        return [class_mark(label, name) for (label, _), name in zip(self.members, self.names, strict=True)]

    @property
    def size(self) -> float:
        return box_size(self.home)

    @cached_property
    def decimals(self) -> int:
        """For a coordinate or a distance: 3 where the stage is from 2 to 20 wide."""
        return self.chosen_or(decimals_for(self.size / 2, 4))

    def chosen_or(self, decimals: int) -> int:
        return decimals if self.chosen_decimals is None else self.chosen_decimals

    def of_class(self, lead: str, label: int) -> Child:
        """`lead` and the class's name, or nothing if there are no classes."""
        return self.has_classes and (lead, class_mark(label, self.class_names[label]))

    def rounded(self, vector: Floats) -> list[Shown]:
        return [show(value, self.decimals) for value in vector.tolist()]

    def sample(self, x: Sequence[Shown]) -> Child:
        """The symbol x, and its coordinates where they fit."""
        return (formula("*x", relation(*x)), " ", coordinates(x)) if self.fits_whole else formula("*x")

    def by_feature(
        self, title: str, columns: Sequence[tuple[Child, Sequence[Shown]]], footer: Sequence[Child] = ()
    ) -> Html:
        """A table with a row for each feature, and perhaps one more. A column is its heading and its numbers."""

        def line(name: Child, *cells: Child) -> Html:
            return tag("tr", tag("th", name, scope="row"), [tag("td", cell) for cell in cells])

        heading = tag("tr", [tag("th", name, scope="col") for name in ("feature", *(name for name, _ in columns))])
        rows = map(line, self.feature_names, *([number.text for number in numbers] for _, numbers in columns))
        whole = tag("table", tag("thead", heading), tag("tbody", rows), bool(footer) and tag("tfoot", line(*footer)))
        return tag("div.lvq-features", whole, tabindex=0, role="group", aria_label=title)

    def positions(self, prototypes: Floats, footer: Sequence[Child] = ()) -> Html:
        """Where every one of the (P, D) prototypes is."""
        named = list(zip(self.marks, map(self.rounded, prototypes), strict=True))
        if not self.fits_whole:
            return self.by_feature("The prototypes", named, footer)
        return tag("ul.lvq-positions", [tag("li", name, " ", coordinates(place)) for name, place in named])
