"""A typed exercise through the dialog, the playground, the Window page and the worked solution."""

import json
import re

import numpy as np
import pytest

import lvqviz
from lvqviz.teaching.exercise_reading import ExerciseForm, read_exercise
from tests.service.tab import Document, Tab

FORM = ExerciseForm(samples="2 1 A\n4 3 B\n3 3 A", prototypes="u = (1, 1) A\nv = (5, 2) B", order="3 1 2")


def typed(**changes):
    return Tab(f"?{read_exercise(ExerciseForm(**FORM | changes)).query}")


def dialog(tab, draft=None):
    """The dialog's fields as a browser would send them, and its subject."""
    page = Document(tab.ask("part", name="exercise", fields={"draft": json.dumps(draft)}))
    fields = {box.attributes["name"]: box.text[1:].replace("\n", "\r\n") for box in page.named("textarea")}
    fields |= {box.attributes["name"]: box.attributes["value"] for box in page.named("input")}
    chosen = (option.attributes["value"] for option in page.named("option") if "selected" in option.attributes)
    fields |= dict(zip((menu.attributes["name"] for menu in page.named("select")), chosen, strict=True))
    return fields, page.named("form")[0].attributes["data-subject"]


def names(tab):
    return [prototype["name"] for prototype in tab.scene["prototypes"]]


@pytest.mark.parametrize(
    ("change", "kept"),
    [
        ({"alpha": "0.2"}, ("1", "shuffled", "random")),
        ({"samples": "2 1 A\n4 3 B\n3 9 A"}, ("1", "shuffled", "random")),
        ({"order": "2 1"}, ("1", "fixed", "random")),
        ({"prototypes": "0 0 A\n9 9 B"}, ("1", "shuffled", "given")),
        ({"samples": "1 1 A\n2 2 B\n3 3 B", "prototypes": "0 0 A\n9 9 B"}, ("211", "fixed", "given")),
    ],
)
def test_apply_keeps_the_sidebars_settings_that_the_form_does_not_overrule_and_says_so(change, kept):
    tab = typed().set(seed=1, order="shuffled", start="random")
    fields = dialog(tab)[0] | change
    assert ("Seed" in tab.ask("part", name="reading", fields=fields)) == (kept[0] == "1")
    link = tab.submit("exercise", **fields).link
    assert (link["seed"], link["order"], link["start"]) == kept


def test_a_draft_outlasts_a_change_in_the_sidebar_and_takes_it_in():
    tab = typed()
    fields, subject = dialog(tab)
    draft = {"subject": subject, "fields": fields | {"samples": "7 7 A", "epochs": "4"}}
    back, _ = dialog(tab.set(alpha=0.25, epochs=2), draft)
    assert (back["samples"], back["epochs"], back["alpha"]) == ("7 7 A", "4", "0.25")
    assert dialog(tab.set(dataset="moons"), draft)[0]["prototypes"].split() == fields["prototypes"].split()


def test_the_orders_preview_goes_by_sample():
    fields = FORM | {"samples": "(2, 1) A, (4, 3) B\n(3, 3) A"}
    assert "Order: 3, 1, 2" in Document(Tab().ask("part", name="reading", fields=fields)).text


def test_an_epoch_is_one_pass_over_a_typed_order():
    tab = typed(samples="\n".join(f"{n} 1 A" for n in range(10)), order="2 2 2", epochs="9").set(tolerance=0.01)
    given = lvqviz.load_experiment(tab.address)
    assert tab.scene["history"]["length"] == len(lvqviz.train(**given._asdict())) == 3
    script = {}
    exec(tab.export("python"), script)
    assert len(script["run"]) == 3


def test_given_has_the_samples_their_order_and_the_metrics_rate():
    wide = "\n".join(f"p{n} = ({n}, 1, 2, 3, 4, {n % 3}) {'AB'[n % 2]}" for n in range(1, 46))
    tab = typed(samples=wide, prototypes="", shortcut="train", order="p3 p1", variant="gmlvq", metric_rate="0.07")
    given = next(part.text for part in tab.follow("Worked solution").html.named("section") if "Given" in part.text)
    assert all(it in given for it in ("p45: (45, 1, 2, 3, 4, 0) B", "in each epoch: p3, p1.", "learns at 0.07 times α"))


def test_given_says_when_it_lists_only_some_samples():
    given = Tab("solution?points=2000&first=5&last=7").html.text
    listed, order = re.search(r"3 of the 1,500 samples(.*)Their order from step 5: (.*?)\.", given).groups()
    assert all(f"{number}: (" in listed for number in order.split(", "))


def test_typed_names_stay_with_their_prototypes_on_the_window_page():
    tab = typed(prototypes="u = (1, 1) A\nv = (5, 2) B\nz = (0, 4) A", variant="lvq3").follow("Examine")
    assert names(tab.submit("relabel", value="u 1")) == ["u", "v", "z"]
    assert names(tab.submit("relabel", value="v 0")) == ["u", "v", "z"]
    assert names(tab.submit("remove", value="v 0").submit("add")) == ["u", "z", "A1"]


@pytest.mark.parametrize(
    ("classes", "expected"),
    [("A AB B O", "A1 C1 B1 O1"), ("A1 A2 B1", "C1 D1 E1"), ("cat a dog", "B1 a1 C1"), ("B+ B- other", "A1 C1 D1")],
)
def test_no_prototypes_name_reads_as_another_class(classes, expected):
    samples = "\n".join(f"({n}, 0) {name}" for n, name in enumerate(classes.split()))
    tab = typed(samples=samples, shortcut="train", order="", variant="lvq2")
    assert names(tab) == names(tab.follow("Examine")) == expected.split()


@pytest.mark.parametrize("variant", ["lvq1", "glvq", "gmlvq"])
def test_classify_gives_one_distance_on_the_stage_and_in_the_panel(variant):
    frame = typed(variant=variant).set(tool="classify").submit("classify", point="1 3").frame
    expected = {"lvq1": "2", "glvq": "4 (squared)", "gmlvq": "2 (squared)"}[variant]
    assert frame["marks"]["nearest"][0]["distance"] == expected
    chain = next(it for it in Document(frame["summary"]).named("div") if it.attributes.get("class") == "lvq-chain")
    assert re.search(f"[=≈]{expected[0]}$", chain.text)


def test_the_empty_plane_is_empty_even_after_an_earlier_drawing():
    tab = Tab("?dataset=drawn").stroke((0, 0)).set(dataset="moons").set(tool="draw")
    assert np.size(tab.submit("empty").scene["plane"]["dots"]["x"]) == 0
    assert tab.position["tool"] == "draw"


def test_a_misspelt_setting_in_a_link_gets_a_note_and_a_trackers_name_does_not():
    notes = Tab("?alhpa=0.5&utm_source=mail&fbclid=1").view["notes"]
    assert notes == ["“alhpa” is not a setting, so it is ignored. Did you mean “alpha”?"]


def test_the_preview_says_when_it_leaves_columns_out():
    rows = ("\t".join([*(str(row * column % 7) for column in range(80)), "AB"[row % 2]]) for row in range(9))
    assert "71 of the 81 columns are shown." in Tab().open("wide.tsv", "\n".join(rows).encode()).html.text
