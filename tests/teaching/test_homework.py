import math

import numpy as np
import pytest

from lvqviz.core.variants import VARIANTS
from lvqviz.data.dataset import DataError
from lvqviz.data.typed.rows import read_vector
from lvqviz.explain.classifying import Classified
from lvqviz.explain.notation import Notation
from lvqviz.link.edits import Place
from lvqviz.teaching import slips
from lvqviz.teaching.exercise_reading import ExerciseForm, read_exercise
from lvqviz.teaching.homework import slip_search, worked_solution
from lvqviz.teaching.homework.checking import check
from lvqviz.teaching.homework.worked_solution import solution
from tests.explain.reading import check_arithmetic, number, numbers, of_class, parse, text
from tests.runs.helpers import trained
from tests.teaching.test_exercise import CASES, form_of

FORM = ExerciseForm(samples="2 1 A\n4 3 B\n3.5 3 A", prototypes="1 1 A\n5 2 B", alpha="0.3")


def worked_out(form=FORM, **changes):
    return trained(read_exercise(ExerciseForm(**form | changes)).query)


def written(prototypes, decimals=4):
    return "\n".join(" ".join(f"{value:.{decimals}f}" for value in place) for place in prototypes)


def lvq1_on_paper(alphas, flipped=(), digits=None):
    """FORM by a plain loop, with the sign wrong at the `flipped` steps."""
    samples, places = [((2, 1), 0), ((4, 3), 1), ((3.5, 3), 0)], [(1, 1), (5, 2)]
    for t, alpha in enumerate(alphas):
        x, label = samples[t % 3]
        j = min((0, 1), key=lambda index: math.dist(x, places[index]))
        sign = (1 if j == label else -1) * (-1 if t in flipped else 1)
        places[j] = [round(w + sign * alpha * (v - w), digits or 15) for w, v in zip(places[j], x, strict=True)]
    return places


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_the_solution_of_a_course_exercise_adds_up_and_ends_as_expected(path):
    form, case = form_of(path)
    result = worked_out(form)
    steps = min(6, len(result.run))
    root = parse(solution(result, 1, steps))
    assert check_arithmetic(root, 1e-11) >= steps
    assert [len(of_class(step, "lvq-distance")) for step in of_class(root, "lvq-solved")] == [
        len(case["expected"])
    ] * steps

    root = parse(solution(result, len(result.run), decimals=5))
    last = of_class(root, "lvq-epoch")[-1][1]
    shown = [text(cell) for cell in last.iter("td")] or [n for item in last for n in numbers(item[0].tail)]
    assert list(map(number, shown)) == pytest.approx(np.ravel(case["expected"]), abs=5.1e-6)
    if "query" in case:
        assert text(of_class(root, "lvq-classified")[0][0]).endswith(f"its class is {case['query_class']}.")


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_has_a_solution_with_no_controls(variant):
    html = solution(worked_out(variant=variant, schedule="inverse", queries="<u>q = (1, 2)"))
    assert check_arithmetic(parse(html), 1e-11) >= 6
    assert "<u>q (1, 2) is nearest" in text(parse(html))
    assert not any(tag in html for tag in ("<button", "<dfn", "<u>"))


def test_each_epoch_has_its_alpha_and_a_range_has_its_own():
    result = worked_out(epochs="3", schedule="epoch-linear")

    def titles(*steps):
        return [text(epoch[0]) for epoch in of_class(parse(solution(result, *steps)), "lvq-epoch")]

    assert titles() == ["After epoch 1 α=0.3", "After epoch 2 α=0.2", "After epoch 3 α=0.1"]
    assert titles(4, 7) == ["After epoch 2 α=0.2", "After step 7 α=0.1"]


def test_the_decimals_can_be_chosen():
    def first_distances(decimals):
        lines = of_class(parse(solution(worked_out(), 2, 2, decimals)), "lvq-distance")
        return [text(line[1][-1]) for line in lines]

    assert (first_distances(1), first_distances(5)) == (["≈3.4", "≈1.4"], ["≈3.36006", "≈1.41421"])


def test_a_long_run_is_cut_short_in_words(monkeypatch):
    monkeypatch.setattr(worked_solution, "MOST_STEPS", 4)
    monkeypatch.setattr(worked_solution, "MOST_EPOCHS", 2)
    root = parse(solution(worked_out(epochs="9"), 2))
    assert [step.get("data-step") for step in of_class(root, "lvq-solved")] == ["2", "3", "4", "5"]
    assert list(map(text, of_class(root, "lvq-left-out"))) == [
        "The page is full after step 5. Choose 6 as the first step to go on.",
        "6 epochs left out for room, from epoch 3.",
    ]
    assert text(of_class(root, "lvq-epoch")[-1][0]).startswith("After epoch 9")


@pytest.mark.parametrize("variant", ["lvq1", "gmlvq"])
def test_a_vector_is_classified_in_the_units_of_the_data(variant):
    result = trained(f"dataset=iris&features=all&steps=60&variant={variant}")
    points, run = result.points, result.run
    for row in range(0, 150, 15):
        vector = read_vector(" ".join(map(str, points.data.X[row])), 4)
        found = Classified(Notation.of(result), run.model_at(40), points, vector)
        assert found.x == pytest.approx(points.X[row])
        assert (
            found.winner
            == np.linalg.norm((points.X[row] - run.prototypes_at(40)) @ run.omega_at(40).T, axis=1).argmin()
        )
        assert text(parse(found.html())[0][0]).endswith(f"{points.data.class_names[found.winner // 2]}.")
        assert len(of_class(parse(found.html()), "lvq-distance")) == 6


@pytest.mark.parametrize(("typed", "message"), [("", "one vector of 2"), ("1 2 3", "3 coord")])
def test_a_bad_vector_is_refused(typed, message):
    with pytest.raises(DataError, match=message):
        read_vector(typed, 2)


# After two steps, A1 is (1.3, 1) and B1 is (4.7, 2.3). After three, B1 is (5.06, 2.09).
@pytest.mark.parametrize(
    ("typed", "agrees"),
    [
        ("1.3 1\n5.06 2.09", True),
        ("w1 = (1,3; 1)\nw2 = (5,1; 2,1)", True),
        ("w2 = (5.06, 2.09)\nw1 = (1.3, 1)", True),
        ("w2 = (1.3, 1)\nw1 = (5.06, 2.09)", False),
        ("5.06 2.09 B\n1.3 1 A", True),
        ("b1 = (5.06, 2.09)", True),
        ("13/10 1\n506e-2 2.09", True),
        ("1.3 1\n5.0 2.1", False),
        ("1 1\n5.06 2.09", False),
        ("1.3 1\n5.061 2.09", False),
    ],
)
def test_an_answer_is_compared_to_the_digits_given(typed, agrees):
    checked = check(worked_out(), 3, typed)
    assert (checked.agrees, checked.slips) == (agrees, {})
    assert ("No known slip" in text(parse(checked.html))) != agrees


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "1 1",
        "Z9 = (1, 1)",
        "A1 = (1, 1)\n(2, 2)",
        "1 1 A\n2 2 A",
        "A2 = (1, 1)",
        "A1 = (1.3, 1) B",
        "left 1.3 1\nright 5.06 2.09",
        "A1 = (1.3, 1)\nw1 = (1.3, 1)",
    ],
)
def test_an_answer_that_cannot_be_matched_is_refused(typed):
    with pytest.raises(DataError, match="Your prototypes"):
        check(worked_out(), 3, typed)


@pytest.mark.parametrize(("flipped", "step"), [(range(6), 0), ([1], 2), ([5], 6)])
def test_a_wrong_sign_is_found_where_it_was_made(flipped, step):
    checked = check(worked_out(epochs="2"), 6, written(lvq1_on_paper([0.3] * 6, flipped)))
    assert checked.slips == {slips.SIGN: [step]}


def test_two_slips_are_not_taken_for_one():
    assert check(worked_out(epochs="2"), 6, written(lvq1_on_paper([0.3] * 6, [1, 3]))).slips == {}


@pytest.mark.parametrize(
    ("schedule", "shares", "slip"),
    [
        ("epoch-factor", [1] * 6, slip_search.NEVER_FALLS),
        ("epoch-factor", [0.5] * 3 + [0.25] * 3, slip_search.FALLS_EARLY.format("epoch")),
        ("epoch-factor", [0.5**t for t in range(6)], slip_search.FALLS_EACH_STEP),
        ("epoch-linear", [1 - t / 6 for t in range(6)], slip_search.FALLS_EACH_STEP),
        ("linear", [1, *(1 - t / 6 for t in range(5))], slip_search.FALLS_LATE.format("step")),
        ("linear", [1] * 3 + [0.5] * 3, slip_search.FALLS_EACH_EPOCH),
    ],
)
def test_alpha_lowered_at_the_wrong_time_is_found(schedule, shares, slip):
    answer = written(lvq1_on_paper([0.3 * share for share in shares]))
    found = check(worked_out(epochs="2", schedule=schedule), 6, answer).slips
    # In two epochs, an α that falls an epoch late never falls.
    assert set(found) == {slip, *[slip_search.FALLS_LATE.format("epoch")] * (slip == slip_search.NEVER_FALLS)}


def test_rounding_at_every_step_is_found():
    assert check(worked_out(epochs="4"), 12, written(lvq1_on_paper([0.3] * 12, digits=2), 2)).slips == {
        slip_search.ROUNDED: [0]
    }


@pytest.mark.parametrize(
    ("instead", "slip"),
    [("variant=lvq3-printed", slips.PRINTED_SIGN), ("epsilon=1", slips.EPSILON), ("threshold=0.3", slips.W_FOR_S)],
)
def test_a_slip_in_a_window_rule_is_found_past_a_moved_prototype(instead, slip):
    right, wrong = (trained(f"dataset=hand&{link}", Place(3, 1, 2, 8, 5)) for link in ("", instead))
    assert list(check(right, 8, written(wrong.run.prototypes_at(8))).slips) == [slip]


ONE_STEP = ExerciseForm(samples="1 1 A", prototypes="0 0 A\n4 4 B", alpha="0.4")


def test_a_whole_number_is_exact_unless_the_student_rounded_it():
    exact = check(worked_out(ONE_STEP), 1, "0 0\n4 4")
    assert (exact.agrees, exact.slips) == (False, {})
    assert [text(cell) for cell in parse(exact.html).iter("td")][-2:] == ["0", "0.4"]
    assert check(worked_out(ONE_STEP), 1, "0 0\n4 4", is_rounded=True).agrees
    assert check(worked_out(ONE_STEP, alpha="0.44"), 1, "0.4 0.4\n4 4").agrees
    assert not check(worked_out(ONE_STEP), 1, "0 0.4\n4 4", is_rounded=True).agrees


def test_the_right_number_is_shown_with_the_digits_that_differ():
    html = check(worked_out(ONE_STEP, samples="0.00001234567 0 A"), 1, "0 0\n4 4").html
    assert number([text(cell) for cell in parse(html).iter("td")][-1]) == pytest.approx(4.9e-6, rel=0.05)


# x = (3, 0) of class A is in the window of B(2, 1.5), the nearest, and A(4.5, −1.5).
@pytest.mark.parametrize(
    ("variant", "answer", "slip"),
    [
        ("lvq2", "3.75 -0.75\n2.5 0.75", slips.BOTH_PULLED),
        ("lvq1", "3.75 -0.75\n2.5 0.75", slips.BOTH_PULLED),
        ("lvq2", "3.75 -0.75\n2 1.5", slips.NO_PUSH),
        ("lvq1", "4.5 -1.5\n2 1.5", slips.NO_PUSH),
    ],
)
def test_pulling_both_and_forgetting_the_push_are_named(variant, answer, slip):
    form = ExerciseForm(samples="3 0 A", prototypes="4.5 -1.5 A\n2 1.5 B", variant=variant)
    assert list(check(worked_out(form), 1, answer).slips) == [slip]


def test_two_slips_that_give_the_same_digits_are_both_named():
    form = ExerciseForm(samples="3 0 A", prototypes="4.5 -1.5 A\n2 1.5 B", variant="lvq2")
    checked = check(worked_out(form), 1, "B1 = (2.5, 0.75)")
    assert set(checked.slips) == {slips.SIGN, slips.BOTH_PULLED}
    assert "One slip" not in checked.html


def test_a_slip_that_the_digits_cannot_tell_from_the_right_answer_is_not_named():
    # The pull ends at 0.46 and the push at 0.44, so 0.4 may as well be the right answer cut short.
    form = ExerciseForm(samples="0.55 0 A", prototypes="0.45 0 A", alpha="0.1")
    assert check(worked_out(form), 1, "0.4 0")[1:] == (False, {})
    assert list(check(worked_out(form), 1, "0.440 0").slips) == [slips.SIGN]


def test_a_student_who_always_pulls_in_lvq1_is_told_of_the_sign():
    # Pulls at α = 0.5 take 0 to 1, to 2.5 and to 2.25. The first and the last should have been pushes.
    form = ExerciseForm(samples="2 0 B\n4 0 A\n2 0 B", prototypes="0 0 A\n90 0 B")
    assert check(worked_out(form), 3, "A1 = (2.25, 0)\nB1 = (90, 0)").slips == {slips.SIGN: [0]}


def test_a_rate_of_alpha_over_t_is_worked_out_as_on_paper():
    result = worked_out(schedule="harmonic")
    assert check(result, 3, written(lvq1_on_paper([0.3, 0.15, 0.1]))).agrees
    assert check_arithmetic(parse(solution(result))) >= 3


def test_numbers_that_are_right_for_another_step_are_told_so_before_any_slip():
    told = text(parse(check(worked_out(epochs="2"), 6, written(lvq1_on_paper([0.3] * 3))).html))
    assert told.split(".")[1] == "They are right after step 3, the end of epoch 1"


def test_digits_that_cannot_show_the_last_move_agree_with_a_warning():
    result = worked_out(samples="1.2 1 A\n1.2 1 A", alpha="0.1", prototypes="1 1 A\n5 2 B")
    assert "Write more digits" in check(result, 2, "1.0 1\n5 2").html
    assert "Write more digits" not in check(result, 2, "1.04 1\n5 2").html


def test_a_slip_comes_before_another_course_whose_rule_happens_to_fit():
    told = text(parse(check(worked_out(), 3, written(lvq1_on_paper([0.3] * 3, flipped=[2]))).html))
    assert told.index("the sign") < told.index("Switch to it")


def test_a_line_that_gives_no_prototype_is_not_passed_over():
    with pytest.raises(DataError, match="line 3: “class 1” has no vector"):
        check(worked_out(), 0, "1 1\n5 2\nclass 1")


def test_numbers_in_the_samples_own_units_are_judged_like_scaled_ones():
    result = worked_out(scale="standard")
    scaled = result.run.prototypes_at(2)
    for places in (scaled, scaled * result.points.scale + result.points.offset):
        told = text(parse(check(result, 3, written(places)).html))
        assert told.startswith("2 of your 4 numbers differ")
        assert "right after step 2." in told


def test_too_few_digits_are_noticed_late_in_a_long_run_too():
    result = trained("variant=lvq1&prototypes=1&steps=3000")
    assert "Write more digits" in check(result, 2999, written(result.run.prototypes_at(2998), 1)).html


@pytest.mark.parametrize("form", ["W(1) = [{} {}; {} {}]", "w = [[{}, {}], [{}, {}]]", "array([[{}, {}],\n [{}, {}]])"])
def test_an_answer_may_be_a_matrix(form):
    assert check(worked_out(), 1, form.format(1.3, 1, 5, 2)).agrees
    assert not check(worked_out(), 1, form.format(5, 2, 1.3, 1)).agrees


def test_the_blank_sheet_has_the_whole_task_and_no_answer():
    sheet = text(parse(worked_solution.blank_sheet(worked_out(queries="q = (3, 2)\n(0.5, 4)"), 1, 3)))
    assert all(part in sheet for part in ("A tie goes to", "Classify after 3 steps", "q (3, 2): __", "(0.5, 4): __"))
    assert "is nearest to" not in sheet


def test_the_blank_sheet_scales_a_vector_to_classify_as_it_does_the_samples():
    # The samples span 2 to 4 and 1 to 3.
    sheet = worked_solution.blank_sheet(worked_out(queries="3 1.5", scale="minmax"), 1, 3)
    assert "(0.5, 0.25): __" in text(parse(sheet))
