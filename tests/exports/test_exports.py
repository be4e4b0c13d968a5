import csv
import io

import msgspec
import numpy as np
import pytest

from lvqviz.core.variants import VARIANTS
from lvqviz.data.dataset import DataError
from lvqviz.exports import recording
from lvqviz.exports.run_files import prototypes_csv, python_script, steps_csv
from lvqviz.link.attachment import Attachment
from lvqviz.link.edits import Place
from lvqviz.link.experiment import Experiment
from lvqviz.link.position import Position
from lvqviz.link.settings import Settings
from lvqviz.runs.opening import with_table
from lvqviz.runs.saving import save
from lvqviz.runs.trained import train_experiment
from lvqviz.stage.run_stage import RunStage
from tests.explain.reading import parse
from tests.runs.helpers import table, trained

NAMES = ("#", "None", "<b>x</b>", "![a](b)", "$x$", "=1+1", "@A1", "-1", "-1+A1")


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def uploaded():
    attachment = Attachment("odd.csv", table(NAMES, 90, "=x,<i>y</i>,class"))
    return RunStage(train_experiment(Experiment(with_table(Settings(steps=60), attachment)), attachment))


def test_names_are_exported_as_typed_but_never_as_formulas():
    stage = uploaded()
    expected = {"#", "None", "<b>x</b>", "![a](b)", "$x$", "'=1+1", "'@A1", "-1", "'-1+A1"}
    assert {row["class"] for row in rows(prototypes_csv(stage.trained, 0))} == expected
    assert {row["class"] for row in rows(steps_csv(stage.trained))} == expected
    assert list(rows(prototypes_csv(stage.trained, 0))[0])[3:] == [
        "'=x",
        "<i>y</i>",
        "'=x (standardised)",
        "<i>y</i> (standardised)",
    ]
    frame = stage.frame(0, Position(arithmetic=True, table=True))
    assert not list(parse(frame.summary + frame.working + frame.table).iterfind(".//b/b"))


def test_prototypes_are_exported_in_both_units():
    result = trained("dataset=penguins&steps=5")
    exported = rows(prototypes_csv(result, 0))
    assert [(row["prototype"], row["class"]) for row in exported[1:3]] == [("A2", "Adelie"), ("B1", "Chinstrap")]
    places = np.array([list(row.values())[3:] for row in exported], dtype=float)
    assert np.array_equal(places[:, 2:], result.run.prototypes_at(0))
    # They start at samples, so in the original units each is a row of the data.
    assert np.abs(places[:, None, :2] - result.points.data.X).max(axis=2).min(axis=1).max() < 1e-12


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize(("features", "axes"), [("", "12"), ("all", "1234")])
def test_the_step_log_replays_the_run(variant, features, axes):
    stage = RunStage(trained(f"dataset=penguins&steps=40&features={features}&variant={variant}"))
    run, points = stage.run, stage.points
    places = dict(zip(stage.notation.names, run.prototypes_at(0), strict=True))
    for t, row in enumerate(rows(steps_csv(stage.trained))):
        x, point = np.array([row[f"x{n}"] for n in axes], dtype=float), int(row["point"]) - 1
        assert (x.tolist(), row["class"]) == (
            points.X[point].tolist(),
            stage.notation.class_names[points.data.y[point]],
        )
        distance = np.linalg.norm(run.omega_at(t) @ (x - places[row["j"]]))
        assert float(row["d_j"]) == pytest.approx(distance**2 if row["mu"] else distance)
        for role in "jk":
            if row[f"{role}_move"]:
                rate = float(row[f"{role}_rate"]) * {"pull": 1, "push": -1}[row[f"{role}_move"]]
                before = places[row[role]]
                places[row[role]] = before + rate * run.omega_at(t).T @ run.omega_at(t) @ (x - before)
                assert places[row[role]] == pytest.approx([float(row[f"{role}_new_x{n}"]) for n in axes])
    assert np.allclose(list(places.values()), run.prototypes_at(40))


def check_script(stage, t, capsys):
    names = {}
    exec(python_script(stage.trained, t), names)
    assert len(names["run"]) == len(stage.run)
    assert np.array_equal(names["run"].prototypes_at(-1), stage.run.prototypes_at(-1))
    assert capsys.readouterr().out == f"{stage.run.prototypes_at(t)}\n"


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_exported_python_gives_the_run(variant, capsys):
    link = f"points=40&steps=300&variant={variant}&window=0.4&epsilon=0.3&beta=3&metric_rate=0.3&tolerance=0.05"
    check_script(RunStage(trained(link, Place(10, 0, 1, 0, 0))), 20, capsys)


def test_the_exported_python_reads_an_upload_from_its_saved_file(tmp_path, monkeypatch, capsys):
    stage = uploaded()
    monkeypatch.chdir(tmp_path)
    (tmp_path / "experiment.json").write_bytes(save(stage.trained, 0))
    check_script(stage, 20, capsys)
    (tmp_path / "experiment.json").write_bytes(save(trained("steps=60"), 0))
    with pytest.raises(DataError, match="another experiment"):
        check_script(stage, 20, capsys)


@pytest.mark.parametrize(
    ("length", "held"), [(19, list(range(20))), (100, [*range(11), 19, 28, 33, *range(37, 100, 9), 100])]
)
def test_a_recording_says_which_steps_it_holds(length, held, monkeypatch):
    monkeypatch.setattr(recording, "MOST_FRAMES", 20)
    stage = RunStage(trained(f"steps={length}"))
    made, rest = (recording.record(stage, min(33, length), part) for part in range(recording.PARTS))
    assert made.steps + rest.steps == held
    for frames in (made.detailed + rest.detailed, made.fast + rest.fast):
        assert [msgspec.json.decode(frame)["step"] for frame in frames] == held
    assert made.note == "This file holds steps 0 to 10, then one in 9, and 33 and 100." * (length == 100)
