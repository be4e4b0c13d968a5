import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lvqviz.core.metric import EUCLIDEAN
from lvqviz.data.typed.entries import FormError
from lvqviz.link.edits import Add, Choose, Draw, Erase, Place, Typed
from lvqviz.link.experiment import Experiment
from lvqviz.teaching.exercise_reading import ExerciseForm, read_exercise, read_so_far
from lvqviz.teaching.exercise_writing import exercise_form, left_out_of_form
from tests.runs.helpers import experiment, final, trained

CASES = sorted((Path(__file__).parent / "exercises").glob("*.json"))
FORM = ExerciseForm(samples="1.5 -2 dog\n\n3 1e1 cat", prototypes="0 0 dog\n4 8 cat")


def form_of(path):
    case = json.loads(path.read_text(encoding="utf-8"))
    boxes = {name: case[name] for name in ("samples", "prototypes", "order")}
    return ExerciseForm(
        **boxes, queries=case.get("query", ""), **{k: str(v) for k, v in case["settings"].items()}
    ), case


def changed(**fields):
    return ExerciseForm(**FORM | fields)


def run(form):
    return trained(read_exercise(form).query)


def rows(box, **fields):
    return [row[1:4] for row in read_so_far(changed(**fields))[0][box].rows]


@pytest.mark.parametrize(
    "name", ["coincident-start", "falling-each-epoch", "four-features", "no-classes", "sixteen-features"]
)
def test_a_course_exercise_ends_as_a_plain_loop_does(name):
    form, case = form_of(CASES[0].with_stem(name))
    result = run(form)
    np.testing.assert_allclose(final(result), case["expected"], rtol=0, atol=1e-9)
    assert read_exercise(exercise_form(result.experiment)) == result.experiment
    if "query" in case:
        (winner,) = EUCLIDEAN.nearest(np.array(result.experiment.edits[0].queries), final(result))
        assert result.points.data.class_names[result.training.labels[winner]] == str(case["query_class"])


@pytest.mark.parametrize(
    "text",
    [
        "1.5 2 A\n-3 4 B",
        "  1.5\t2\tA\t\r\n\r\n−3\t4\tB\r\n",
        "1,5\t2\t\tA\n-3\t4,0\t\tB",
        "1.5,2,A\n-3,4,B",
        "1.5, 2, A,\n–3, 4, B",
        "1,5;2;A\n-3;4;B",
        "1,5 2 A\n-3 4 B",
        "1,5, 2, A\n-3, 4,0, B",
        '1.5,2,"A"\n-3,4,"B"',
        "(1.5, 2) A\n(− 3, 4) B",
        "(1,5; 2) → A\n(-3; 4) -> B",
        "(1.5,2,A), (-3,4,B)",
        "[1.5 2]ᵀ, class A\n[-3 4]^T (class B)",
        "([1.5, 2], 'A'),\n([-3, 4], 'B')",
        "[[1.5, 2, 'A'],\n [-3, 4, 'B']]",
        "(1.5, 2): A; (-3, 4): B",
        "(1.5, 2), y = A\n(-3, 4) - B",
        "A(1.5, 2), B(-3, 4)",
        "A 1.5 2\nB -3 4",
        "1.5 2: A\n-3 4: B",
        "Class A:\n(1.5, 2)\nclass B\n-3 4",
        "Class A: (1.5, 2)\nClass B: (-3, 4)",
        "3/2\u00a02 A\n-3 4 B",
        "| x | y | class |\n|---|---|---|\n| 1.5 | 2 | A |\n| -3 | 4 | B |",
        "1.5 & 2 & A \\\\\n\\hline\n-3 & 4 & B \\\\",
        "Training data\nx1 x2 target\n1.5 2 A\n-3 4 B",
    ],
)
def test_a_paste_is_read_as_meant(text):
    assert rows("samples", samples=text, prototypes="0 0 A\n1 1 B") == [("", (1.5, 2), "A"), ("", (-3, 4), "B")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("p5 = (1,5; 2) A", [("p5", (1.5, 2), "A")]),
        ("[0 0 1 1] 2", [("", (0, 0, 1, 1), "2")]),
        ("[[2.7,2.5,0],\n[1.4,2.3,1.0]]", [("", (2.7, 2.5), "0"), ("", (1.4, 2.3), "1")]),
        ("1,2 1\n3,4 +1", [("", (1, 2), "1"), ("", (3, 4), "1")]),
        ("(1,5) A", [("", (1, 5), "A")]),
        ("1,5\tA", [("", (1.5,), "A")]),
        ("0,25;1,500;A", [("", (0.25, 1.5), "A")]),
        ("p1 1 2 1\np2: 3 4 −1", [("p1", (1, 2), "1"), ("p2", (3, 4), "-1")]),
        ("x1=(1,2) A, x2=(3,4) B", [("x1", (1, 2), "A"), ("x2", (3, 4), "B")]),
        ("x1=1,2,A", [("x1", (1, 2), "A")]),
        ("Data 1\t5\t3\tIris setosa", [("Data 1", (5, 3), "Iris setosa")]),
        ("5 3 Iris setosa", [("", (5, 3), "Iris setosa")]),
        ("A: (1, 2), (3, 4)\nB: (5, 6)", [("", (1, 2), "A"), ("", (3, 4), "A"), ("", (5, 6), "B")]),
        ("Class 1: (1, 2), (3, 4)", [("", (1, 2), "1"), ("", (3, 4), "1")]),
        ("No x y Kelas\n7 1 2 1\n9 3 4 2", [("7", (1, 2), "1"), ("9", (3, 4), "2")]),
        ("class,x,y\n1,5,6\n1,7,8", [("", (5, 6), "1"), ("", (7, 8), "1")]),
        ("1. 5 6 A\n2. 7 8 B", [("1", (5, 6), "A"), ("2", (7, 8), "B")]),
        ("[1 2 1; 3 4 2]", [("", (1, 2), "1"), ("", (3, 4), "2")]),
        ("[1; 2] +\n3 4 -", [("", (1, 2), "+"), ("", (3, 4), "-")]),
        ("1) 5 6 A", [("1", (5, 6), "A")]),
        *((f"1 2 {name}", [("", (1, 2), name)]) for name in ("#", "None", "<b>x</b>", "![a](b)", "$x$", "=1+1")),
    ],
)
def test_names_classes_and_commas(text, expected):
    assert rows("samples", samples=text, shortcut="train") == expected


def test_one_box_settles_what_another_leaves_open():
    assert rows("samples", samples="1 5 6 dog\n2 7 8 cat") == [("1", (5, 6), "dog"), ("2", (7, 8), "cat")]
    assert rows("prototypes", prototypes="dog (0, 0)\ncat 4 8") == [("", (0, 0), "dog"), ("", (4, 8), "cat")]
    assert rows("prototypes", prototypes="dog1 (0, 0)\ncat1 (4, 8)") == [
        ("dog1", (0, 0), "dog"),
        ("cat1", (4, 8), "cat"),
    ]
    assert rows("queries", queries="q = (0,2 1) ?\n3 4") == [("q", (0.2, 1), ""), ("", (3, 4), "")]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("id\tlength (cm)\twidth\tkind\np1\t1\t2\tdog", ("length (cm)", "width")),
        ("length (cm) width\n1 2 dog", ("length (cm)", "width")),
        ("kind a b\ndog 1.5 2.5", ("a", "b")),
        ("a b c d e\n1 2 dog", ()),
    ],
)
def test_a_heading_names_the_features_and_is_never_passed_over_in_silence(text, names):
    reading = read_so_far(changed(samples=text))[0]["samples"]
    assert reading.feature_names == names
    assert reading.notes[-1].startswith("Line 1")


def test_what_is_in_the_form_is_what_runs():
    form = changed(order="2, 1;2", alpha="0,125", epochs="2", schedule="epoch-factor", decay="1/2", window="?")
    inputs = run(form).training
    assert (inputs.order.tolist(), inputs.alpha.tolist()) == ([1, 0, 1] * 2, [0.125] * 3 + [0.0625] * 3)
    assert final(run(changed(order="2 1 2"))).tolist() == [[0.75, -1], [3.25, 9.5]]


def test_the_order_takes_names_numbers_and_ranges():
    form = changed(samples="a 1 1 dog\nb 2 2 cat\nc 3 3 cat", order="c → a, 2\n(1-3) c..a")
    assert run(form).training.order.tolist() == [2, 0, 1, 0, 1, 2, 2, 1, 0]


def test_the_window_can_be_given_by_s_and_comes_back_so():
    read = read_exercise(changed(variant="lvq2", window="0.65", window_test="threshold"))
    assert read.settings.window == pytest.approx(0.35 / 1.65)
    assert (exercise_form(read)["window"], exercise_form(read)["window_test"]) == ("0.65", "threshold")


@pytest.mark.parametrize(("shortcut", "order"), [("skip", [1, 3]), ("train", [0, 1, 2, 3])])
def test_the_first_sample_of_each_class_can_be_its_prototype(shortcut, order):
    form = changed(samples="1 1 B\n2 2 B\n3 3 A\n4 4 A", shortcut=shortcut)
    result = run(form)
    assert (result.training.prototypes.tolist(), result.training.order.tolist()) == ([[1, 1], [3, 3]], order)
    assert "is not used" in read_so_far(form)[0]["prototypes"].notes[-1]
    back = exercise_form(result.experiment)
    assert (back["shortcut"], back["prototypes"], back["order"]) == (shortcut, "", "")


@pytest.mark.parametrize(
    ("samples", "prototypes", "last_column", "end"),
    [
        ("2 4", "0 0", "", [[1, 2]]),
        ("2 4 6", "0 0 2", "", [[1, 2, 4]]),
        ("2 4 6", "0 0 2", "class", [[1, 2]]),
        ("2 4 1", "0 0 1", "feature", [[1, 2, 1]]),
        ("2 4 A\n1 2 B", "w1 = (0, 0)", "", [[1, 2]]),
        ("2 4 1", "0 0", "", [[1, 2]]),
        ("2", "0", "", [[1]]),
    ],
)
def test_vq_needs_no_classes(samples, prototypes, last_column, end):
    result = run(ExerciseForm(samples=samples, prototypes=prototypes, variant="vq", last_column=last_column))
    assert final(result).tolist() == end
    assert read_exercise(exercise_form(result.experiment)) == result.experiment


def test_a_lone_prototype_can_be_pushed():
    assert final(run(ExerciseForm(samples="2 2 B", prototypes="0 0 A"))).tolist() == [[-1, -1]]


def test_the_form_shows_what_was_done_by_hand():
    edits = (Place(0, 0, 1, 0.25, 7), Add(1, 3, 3), Erase((0,)), Draw(1, ((5, 5),)), Place(1, 0, 1, 0, 0), Choose(0, 1))
    edited = experiment("dataset=typed&alpha=0.002&start=kmeans", *edits)
    form = exercise_form(edited)
    assert (form["samples"], form["alpha"]) == ("(4, 3) B\n(3, 3) A\n(5, 5) B", "0.002")
    assert form["prototypes"] == "(0.25, 7) A\n(5, 2) B\n(3, 3) B"
    assert "2 changes" in left_out_of_form(edited)
    assert left_out_of_form(read_exercise(form)) is None


@pytest.mark.parametrize("other", [Experiment(), experiment("dataset=typed", Erase((0, 1, 2)))])
def test_the_form_opens_with_an_example(other):
    assert np.array_equal(final(run(exercise_form(other))), final(trained("dataset=typed")))


@pytest.mark.parametrize(
    ("change", "line", "message"),
    [
        ({"samples": " "}, None, "Samples: Type at least one"),
        ({"samples": "1 2 dog\n\n1 dog"}, 3, "1 coordinate and class “dog”, but line 1 has 2"),
        ({"samples": "1 2 dog\n1 2"}, 2, "class is missing"),
        ({"samples": "p1 = (1, 2)"}, 1, "class is missing"),
        ({"samples": "1 2 dog\n1 2o cat"}, 2, "“2o” is not a number"),
        ({"samples": "1 2 dog\n(1, 2o) cat"}, 2, "not a list of numbers"),
        ({"samples": "[1 2; l 4]", "variant": "vq"}, 1, "“l 4” is not a list of numbers"),
        ({"samples": "P = [1 2; 3 4]'", "variant": "vq"}, 1, "could hold rows or columns"),
        ({"samples": "P = [1,2;3,4]\nT = [1;2]"}, 2, "of the rows or of the columns"),
        ({"samples": "P = [1,2;3,4;5,6;7,8]\nT = [1,2,1]"}, 2, "lists 3 classes, but there are 4 vectors"),
        ({"samples": "(1, 2; 3, 4) A"}, 1, "could hold rows or columns"),
        ({"samples": "1 2 dog\n(1, 2) 3 cat"}, 2, "Only a class can follow"),
        ({"samples": "1 2 dog\nand so on"}, 2, "has no numbers"),
        ({"samples": "1;2;dog\n1;;cat"}, 2, "cell is empty"),
        ({"samples": "0 0 1 1 2\n1 0 O 0 1"}, 2, "“O” is not a number"),
        ({"samples": "1 inf dog"}, 1, "“inf” is not a number"),
        ({"samples": "1 1/0 dog"}, 1, "divides by 0"),
        ({"samples": "1e13 1 dog"}, 1, "within ±1e"),
        ({"samples": "1,500;1;dog"}, 1, "could mean 1.5 or 1500"),
        ({"samples": "1 1 Dog"}, 1, "“Dog” has no prototype"),
        ({"samples": "1 1 " + "x" * 41}, 1, "limit of 40"),
        ({"samples": "p 1 1 dog\np 2 2 cat"}, 2, "already used on line 1"),
        ({"samples": "1 " * 65 + "dog"}, 1, "limit is 64"),
        ({"samples": "1 1 dog\n" * 3_001}, 3_001, "3,000 rows"),
        ({"samples": "a" + " " * 99_000 + "(b"}, 1, "no numbers"),
        ({"samples": "1 1 dog\n" * 20_000}, None, "100,000 characters"),
        ({"samples": "".join(f"{n**0.5} {n**0.3} dog\n" for n in range(900))}, None, "more than a link"),
        ({"samples": "1 1 dog\n2 2 cat", "shortcut": "skip"}, None, "none is left"),
        ({"prototypes": "0 0 dog\n1 2 3 cat"}, 2, "but the samples have 2"),
        ({"prototypes": "0 0"}, 1, "class is missing"),
        ({"prototypes": "0 0 dog", "variant": "lvq2"}, None, "at least two"),
        ({"prototypes": "0 0 dog\n1 1 dog", "variant": "glvq"}, None, "two classes"),
        ({"prototypes": "0 0 dog\n" * 101}, 101, "limit is 100"),
        ({"order": "1\n2 3"}, 2, "“3” is not a number from 1 to 2"),
        ({"order": "1", "shortcut": "skip"}, 1, "left out as a prototype"),
        ({"queries": "1 2\n1 2 3"}, 2, "3 coordinates"),
        ({"alpha": "1.5"}, None, "Learning rate α: “1.5” is not a number from 0 to 1"),
        ({"alpha": ""}, None, "missing"),
        ({"epochs": "0"}, None, "whole number from 1"),
        ({"epochs": "25001"}, None, "50,002 steps"),
        ({"variant": "lvq9"}, None, "not one of"),
    ],
)
def test_a_mistake_names_its_box_and_line(change, line, message):
    with pytest.raises(FormError, match=message) as raised:
        read_exercise(changed(**change))
    assert (raised.value.box, raised.value.line) == (next(iter(change)), line)


names = st.text("aZé1 .,;:=()[]\"'<&|-#", min_size=1, max_size=5) | st.sampled_from(
    ["class", "class 1", "inf", "T", "1"]
)
numbers = st.integers(-9999, 9999).map(lambda n: n / 1000) | st.sampled_from([1e-7, 1e11, 0.1 + 0.2])


@given(st.data(), st.integers(1, 3), st.lists(names, min_size=2, max_size=2, unique=True))
def test_any_exercise_survives_the_way_there_and_back(data, count, pair):
    def vectors():
        return [data.draw(st.tuples(*[numbers] * count)) for _ in pair]

    points, prototypes = (tuple((*x, label) for label, x in enumerate(vectors())) for _ in "ab")
    named = data.draw(st.sampled_from([(), tuple(pair)]))
    typed = Typed(tuple(pair), points, prototypes, (1, 0, 1), tuple(vectors()), (), named, named, named)
    (read,) = read_exercise(exercise_form(experiment("dataset=typed", typed))).edits

    def meaning(it):
        return [(row[:-1], it.classes[row[-1]]) for row in it.points + it.prototypes], it.order, it.queries, it.names

    assert meaning(read) == meaning(typed)


@settings(max_examples=300)
@given(*[st.text("012 \n\t,.;:=-−/()[]\"'ApT|e", max_size=24)] * 3, st.sampled_from(["lvq1", "vq"]))
def test_any_text_runs_or_is_refused_in_words(samples, prototypes, order, variant):
    for change in ({"samples": samples}, {"prototypes": prototypes}, {"order": order}, {"queries": samples}):
        form = changed(variant=variant, **change)
        assert read_so_far(form)[1] or len(run(form).run) > 0


PASTES = json.loads((Path(__file__).parent / "pastes.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("paste", PASTES, ids=lambda paste: paste["name"])
def test_a_courses_layout_is_read_as_meant(paste):
    form = ExerciseForm(**paste["form"])
    boxes, error = read_so_far(form)
    if isinstance(paste["meant"], str):
        assert error.line == 1
    else:
        assert not error
        meant = read_so_far(ExerciseForm(**paste["meant"], variant=form["variant"]))[0]
        for box in ("samples", "prototypes"):
            for row, wanted in zip(boxes[box].rows, meant[box].rows, strict=True):
                assert (row.vector, row.class_name) == (pytest.approx(wanted.vector), wanted.class_name)


@pytest.mark.parametrize(
    ("written", "factor"),
    [
        *((f"{it}(3, 4)", -1) for it in ("-", "p = - ", "p=−")),
        *((it, 2) for it in ("2*(3, 4)", "p = 2 [3 4]", "(3, 4)*2", "√4 [3; 4]", "[6 4√4]", "p: 2·(3, 4)")),
        *((it, 0.5) for it in ("1/2 (3, 4)", "0.5 × (3, 4)", "(3, 4)/2", "(1/2)[3 4]", "0,5*(3; 4)")),
        *((it, 2**-0.5) for it in ("1/√2 [3 4]", "1/sqrt(2)*[3 4]'", "[3 4]/sqrt(2)", "(3/√2, 4/√2)", "3/√2 2√2")),
        ("-0.5*(3, 4) * -1", 0.5),
    ],
)
def test_a_factor_or_a_root_is_worked_out(written, factor):
    boxes, error = read_so_far(changed(samples=f"(1, 2) A\n{written} B", shortcut="train"))
    assert not error
    assert boxes["samples"].rows[1][2:4] == (pytest.approx((3 * factor, 4 * factor)), "B")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("y=-1 (1,2)\ny=1 (3,4)", "1 2 -1\n3 4 1"),
        ("class = 2 (1,2)\nclass = 3 (3,4)", "1 2 2\n3 4 3"),
        ("T: (1,2), (3,4)\nF: (5,6), (7,8)", "1 2 T\n3 4 T\n5 6 F\n7 8 F"),
        ("N: (1,2), (3,4)\nY: (5,6)", "1 2 N\n3 4 N\n5 6 Y"),
        ("C1 = {(1,2)}\nC2 = {(3,4), (5,6)}", "1 2 C1\n3 4 C2\n5 6 C2"),
        ("ω1: (1,2,0), (3,4,1)\nω2: (5,6,1)", "1 2 0 ω1\n3 4 1 ω1\n5 6 1 ω2"),
        ("P = 0.5*[2 4; 6 8; 2 2]\nT = [1 2 1]", "1 2 1\n3 4 2\n1 1 1"),
        ("P = [2 4; 6 8; 2 2]/2; T = [1 2 1];", "1 2 1\n3 4 2\n1 1 1"),
    ],
)
def test_what_looks_like_a_factor_or_a_list_is_read_as_meant(text, meant):
    ours, theirs = (read_so_far(changed(samples=it, shortcut="train"))[0]["samples"].rows for it in (text, meant))
    assert [row[2:4] for row in ours] == [row[2:4] for row in theirs]


@pytest.mark.parametrize("text", ["x = (1,2)\ny = (0,1)", "y1 = (1,0)\ny2 = (0,1)", "x1 = (1,2)\ny1 = (0,1)"])
def test_no_vector_to_classify_is_taken_for_a_target(text):
    assert len(read_so_far(changed(queries=text))[0]["queries"].rows) == 2


@pytest.mark.parametrize(
    "text",
    [
        "P = [1 4 5\n     2 1 3]\nT = [A B B]",
        "P = [10 40 50; 20 10 30]/10;\nTc = [A B B];",
        "X = [1 2; 4 1; 5 3];\nlabels = ['A', 'B', 'B'];",
        "T = [A B B]\nP = [1, 4, 5; ...\n2, 1, 3]",
        "(1, 2)\n(4, 1)\n(5, 3)\nclasses: A, B, B",
        "x\t1\t4\t5\ny\t2\t1\t3\nclass\tA\tB\tB",
        "x(1) = [1 2]\nx(2) = [4 1]\nx(3) = [5 3]\nt1 = A\nt2 = t3 = B",
    ],
)
def test_classes_may_be_given_apart(text):
    boxes, error = read_so_far(changed(samples=text, shortcut="train"))
    assert not error
    assert [row[2:4] for row in boxes["samples"].rows] == [((1, 2), "A"), ((4, 1), "B"), ((5, 3), "B")]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        *((f"(1, 2) A\n{row} B", 2) for row in ("- (3, 4)", "a*(3, 4)", "p = 1 + 2*(3, 4)", "2*3*(3, 4)", "(3, 4)/0")),
        *((f"(1, 2) A\n{row} B", 2) for row in ("2/(3, 4)", "(3, 4)/2/3", "(3, √-4)", "p = 1 - 2(3, 4)", "(3, 4)*2+1")),
        ("x1 = [1 2]\nx2 = [3 4]\nx3 = [5 6]\nx4 = [7 8]\nclasses = [1 2 1]", 5),
        ("x1 = [1 2]\nx2 = [3 4]\nT1 = 1", 2),
        ("(1, 2)\n(3, 4)\nT1 = 1, T2 = 2, T1 = 2", 3),
        ("(1, 2)\n(3, 4)\nT1 = 1, T2 = T3 = 2", None),
        ("P = [1 2 3; 4 5 6; 7 8 9]\nT = [1 0 0; 0 1 0; 0 0 1]", 2),
        *(
            (f"(1, 2) A\n{row} B", 2)
            for row in ("2(3, 4)", "0.5 (3, 4)", "(1, 2) - 0.5*(3, 4)", "[3 4]*1e-2", "[3 4]*10^2", "(2,4)/2,1")
        ),
        *((f"{row}\n4 1 B\n2 4 A", 1) for row in ("(½, 1) A", "[π 1] A", "(a, 1) A", "one two A", "l,O,Z", "1o 2o")),
        ("x y class\nl O A\n4 1 B\n2 4 A", 2),
        ("labels = [1 2 2]\n[1 0 1]\n[0 1 2]\n[0 1 2]", 1),
        ("X = [1 2 1; 3 4 2; 5 6 1]\ny = [1 2 1]", 2),
    ],
)
def test_what_could_be_misread_is_refused_by_line(text, line):
    assert read_so_far(changed(samples=text, shortcut="train"))[1].line == line


@pytest.mark.parametrize(
    "text",
    [
        *(f"{serial} x1 x2 Class\n1 5 6 A\n2 7 8 B" for serial in ("S.No", "S. No.", "Sl No", "Sr.No", "Nomor", "Obs")),
        "1. (5, 6) A\n2. (7, 8) B",
        "l w class\n5 6 A\n7 8 B",
        "(5, 6) class = A (7, 8) class = B",
    ],
)
def test_serial_numbers_are_neither_coordinates_nor_factors(text):
    assert [row[1:] for row in rows("samples", samples=text, shortcut="train")] == [((5, 6), "A"), ((7, 8), "B")]


def test_a_matrix_with_commas_and_no_spaces_has_its_rows():
    form = ExerciseForm(samples="P = [1,2,3;4,5,6]\nT = [1,2]", prototypes="0 0 0 1\n9 9 9 2")
    assert read_exercise(form).exercise.points == ((1, 2, 3, 0), (4, 5, 6, 1))


def test_a_list_of_classes_shows_that_the_commas_of_a_matrix_part_its_numbers():
    form = ExerciseForm(samples="P = [1,2;3,4;5,6]\nT = [1 2 1]", shortcut="train")
    assert read_exercise(form).exercise.points == ((1, 2, 0), (3, 4, 1), (5, 6, 0))
