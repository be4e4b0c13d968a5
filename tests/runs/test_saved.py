import json
from pathlib import Path

import numpy as np
import pytest

import lvqviz
from lvqviz import limits
from lvqviz.data.dataset import DataError, Dataset, letters
from lvqviz.link.attachment import Attachment, Opened
from lvqviz.link.edits import Add, Choose, Draw, Erase, Place, Remove, Typed
from lvqviz.link.experiment import Experiment
from lvqviz.link.settings import Settings
from lvqviz.link.versions import VERSION
from lvqviz.runs import plan, points, start
from lvqviz.runs.opening import open_file, open_path, with_table
from lvqviz.runs.saving import save
from lvqviz.runs.trained import checksum, train_experiment
from tests.runs.helpers import experiment, final, problem, table, trained
from tests.runs.test_edits import EVERY_KIND
from tests.tables.test_inputs import INPUTS

FIXTURES = Path(__file__).parent / "version1"
TABLE = Attachment("pets.csv", table())
UPLOAD = Opened(Experiment(with_table(Settings(steps=120), TABLE)), TABLE)
EXERCISE = Typed(("x", "y"), ((1, 2, 1), (3, 1, 1), (0, 1, 1)), ((0, 0, 1), (2, 2, 0), (4, 0, 1)), (2, 2, 0, 1))
EXPERIMENTS = {
    "generated": experiment("steps=120&start=kmeans", *EVERY_KIND),
    "bundled": experiment("dataset=penguins&steps=120&variant=gmlvq&x=2", Place(9, 2, 1, 200, 15), Erase((5,))),
    "drawn": experiment("dataset=drawn&steps=50", Draw(2, ((0, 0), (1, 1))), Draw(0, ((2, 0), (3, 1))), Choose(3, 1)),
    "typed": experiment("dataset=typed", EXERCISE, Add(0, 1, 1), Remove(1, 1)),
    "typed, shuffled": experiment("dataset=typed&order=replacement&one_pass=0&steps=30", EXERCISE),
    "four features": experiment("dataset=iris&features=all&epochs=1&schedule=epoch-linear", Erase((5,))),
    "one feature": experiment("dataset=typed&variant=vq", Typed(("A",), ((1, 0), (2, 0)), ((0, 0),))),
    "drawn, start kept": experiment("dataset=drawn&steps=9")
    .with_edit(Draw(0, ((0, 0), (1, 1), (1, 2), (3, 1))), [])
    .with_edit(Draw(1, ((2, 0),)), []),
    "uploaded": UPLOAD.experiment.with_edits((Place(5, 1, 2, 3, 150), Draw(0, ((2, 120),)))),
}


def saved_file(experiment, attachment, step):
    return save(train_experiment(experiment, attachment), step)


def change_the_streams(monkeypatch):
    for module in (points, plan, start):
        monkeypatch.setattr(module, "stream", lambda settings, purpose: np.random.RandomState(99 + purpose))


def history(result):
    return (
        [result.run.prototypes_at(t).tolist() for t in range(len(result.run) + 1)],
        (result.points.X.tolist(), result.points.is_test.tolist(), result.points.data.y.tolist()),
        (result.members, result.points.data.class_names, result.points.data.feature_names),
    )


@pytest.mark.parametrize("streams_change", [False, True])
@pytest.mark.parametrize("name", EXPERIMENTS)
def test_a_saved_experiment_reopens_to_the_same_run(name, streams_change, monkeypatch):
    opened = (EXPERIMENTS[name], UPLOAD.attachment, 3)
    expected = history(train_experiment(*opened[:2]))
    for _ in range(2):  # what was reopened can be saved again
        content = saved_file(*opened)
        if streams_change:
            change_the_streams(monkeypatch)
        opened = open_file(content, "experiment.json")
        assert history(train_experiment(opened.experiment, opened.attachment)) == expected
        assert opened.step == 3
    if not streams_change and name != "uploaded":
        assert opened.experiment == EXPERIMENTS[name]  # so a link can still carry it


def test_a_stroke_keeps_a_saved_start(monkeypatch):
    content = saved_file(UPLOAD.experiment, UPLOAD.attachment, 0)
    expected = train_experiment(UPLOAD.experiment, UPLOAD.attachment).training.prototypes
    change_the_streams(monkeypatch)
    assert not np.array_equal(train_experiment(UPLOAD.experiment, UPLOAD.attachment).training.prototypes, expected)
    opened = open_file(content, "a.json")
    edited = opened.experiment.with_edit(Draw(0, ((2, 120),)), [])
    assert np.array_equal(train_experiment(edited, opened.attachment).training.prototypes, expected)


def test_an_upload_is_read_in_the_chosen_encoding_and_blocks():
    attachment = Attachment("a.csv", table(("груша", "яблоко")).decode().encode("cp1251"))
    link = f"dataset=upload&file={attachment.fingerprint}&steps=1&encoding=cp1251"
    assert trained(link, attachment=attachment).points.data.class_names == ("груша", "яблоко")
    assert trained(f"{link}&blocks=2", attachment=attachment).points.data.y.tolist() == [0] * 20 + [1] * 20


def test_too_many_features_are_refused():
    rows = (",".join([*map(str, row), "ab"[n % 2]]) for n, row in enumerate(np.random.RandomState(0).rand(6, 65)))
    attachment = Attachment("wide.csv", "\n".join(rows).encode())
    wide = experiment(f"dataset=upload&file={attachment.fingerprint}&label=65&features=all")
    assert "65 features are more than the limit of 64" in problem(wide, attachment)


def test_saved_draws_give_way_only_to_their_own_settings():
    opened = open_file(saved_file(UPLOAD.experiment, UPLOAD.attachment, 0), "a.json")
    for name, value in (("alpha", 0.4), ("prototypes", 3), ("steps", 200), ("test", 0.1), ("scale", "none")):
        reopened = train_experiment(Experiment(opened.experiment.settings.changed(name, value)), opened.attachment)
        original = train_experiment(Experiment(UPLOAD.experiment.settings.changed(name, value)), UPLOAD.attachment)
        assert history(reopened) == history(original)


# What version 1 gave. Links and files in the wild rely on it.
VERSION_1_END = [
    [-0.743403953, 0.543481305],
    [0.074647536, 1.00733321],
    [1.079018541, -0.036705748],
    [-0.015880346, 0.990284497],
]


def test_a_projector_link_gives_the_same_run():
    link = "http://localhost/?v=1&seed=4&step=3"
    assert lvqviz.load_experiment(f"{link}&bare=1&embed=true").checksum == lvqviz.load_experiment(link).checksum


@pytest.mark.parametrize("source", ["link", "file", "file, with other streams"])
def test_version_1_still_gives_its_run(source, monkeypatch):
    if "streams" in source:
        change_the_streams(monkeypatch)
    link = (FIXTURES / "link.txt").read_text(encoding="utf-8").strip()
    given = lvqviz.load_experiment(link if source == "link" else FIXTURES / "experiment.json")
    assert np.allclose(lvqviz.train(**given._asdict()).prototypes_at(200), VERSION_1_END, rtol=0, atol=1e-8)


@pytest.mark.parametrize("name", ["link.txt", "experiment.json"])
def test_version_2_still_gives_its_run(name):
    path = FIXTURES.with_name("version2") / name
    given = lvqviz.load_experiment(path.read_text(encoding="utf-8").strip() if name == "link.txt" else path)
    # By hand: w1 goes a half and then a quarter of the way to p, and so does w2 to q.
    assert lvqviz.train(**given._asdict()).prototypes_at(4).tolist() == [[1.25, 0, 2.5], [10.5, 8, 8]]


def test_what_version_1_wrote_otherwise_is_read_into_todays_form():
    stale = Experiment(experiment("dataset=typed").settings, (Add(0, 1, 1), EXERCISE, Remove(1, 1)))
    read = experiment(f"v=1&dataset=typed&one_pass=0&edits={stale.packed_edits}")
    assert (read.edits, read.settings.epochs) == ((EXERCISE, Remove(1, 1)), 0)
    assert read.query.startswith(f"v={VERSION}&")
    assert json.loads(saved_file(read, None, 0))["version"] == VERSION


def test_version_3_still_gives_its_run():
    folder = FIXTURES.with_name("version3")
    workbook = Attachment("trees.xlsx", (INPUTS / "first_sheet_is_working.xlsx").read_bytes())
    linked = trained((folder / "link.txt").read_text(encoding="utf-8").strip(), attachment=workbook)
    assert linked.points.data.X.mean(axis=0).tolist() == pytest.approx([522.75, 4.1375])
    assert lvqviz.load_experiment(folder / "experiment.json").checksum == checksum(linked.training)


@pytest.mark.parametrize(
    ("link", "first_prototype"),
    [
        ("dataset=moons&variant=lvq3&alpha=0.1&window=0.3&epsilon=0.2&points=300", [-0.8372426, 0.5928794]),
        ("dataset=blobs&start=kmeans", [-2.0899025, 0.9282185]),
        ("dataset=gaussians&start=random&variant=lvq1", [-0.333125, -1.3507272]),
        ("dataset=circles&start=lvq1", [0.4790554, -0.8559147]),
        ("dataset=xor&order=replacement", [1.4633518, 0.8977073]),
        ("dataset=spirals&schedule=inverse", [1.3386712, 2.5300186]),
        ("dataset=stretched&prototypes=1&variant=gmlvq", [-1.5275716, -2.4433781]),
        ("dataset=wine", [0.8945921, 0.8229077]),
    ],
)
def test_a_link_keeps_its_meaning(link, first_prototype):
    assert final(trained(f"v=1&seed=1&steps=100&{link}"))[0] == pytest.approx(first_prototype, abs=1e-6)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda saved: saved.update(version=4), "format version 4"),
        (lambda saved: saved.pop("format"), "not a whole experiment"),
        (lambda saved: saved.pop("draws"), "missing required field `draws`"),
        (lambda saved: saved["settings"].update(alpha=7), "alpha=7"),
        (lambda saved: saved["data"]["y"].pop(), "differ in number"),
        (lambda saved: saved["draws"]["labels"].__setitem__(0, 9), "no name"),
        (lambda saved: saved["draws"]["order"].append(10**6), "not there"),
        (lambda saved: saved["draws"].update(test_ids=list(range(99))), "no training points"),
    ],
)
def test_a_damaged_file_names_its_fault(change, message):
    saved = json.loads((FIXTURES / "experiment.json").read_bytes())
    change(saved)
    with pytest.raises(DataError, match=message):
        open_file(json.dumps(saved).encode(), "a.json")


@pytest.mark.parametrize(
    ("first", "size", "limit"), [(b"1,2", limits.UPLOAD_BYTES, "20 MB"), (b'{"', limits.SAVED_BYTES, "64 MB")]
)
def test_an_oversized_file_names_the_limit(first, size, limit):
    with pytest.raises(DataError, match=limit):
        open_file(first + bytes(size), "a.json")


def test_the_largest_experiment_opens_again(tmp_path):
    """It has the most rows and numbers, and each number is as long as one can be."""
    X = -np.random.RandomState(0).uniform(1, 9, (limits.ROWS, limits.NUMBERS // limits.ROWS)) * 1e-5
    data = Dataset(X, np.arange(len(X)) % limits.CLASSES, letters(limits.CLASSES), letters(X.shape[1]))
    attachment = Attachment("large", b"", data)
    large = experiment(f"dataset=upload&file={attachment.fingerprint}&features=all&steps=50000")
    (path := tmp_path / "large.json").write_bytes(saved_file(large, attachment, 0))
    assert path.stat().st_size > 2 * limits.UPLOAD_BYTES
    assert np.array_equal(open_path(path).attachment.saved.X, X)


def test_what_could_not_be_opened_is_not_saved(monkeypatch):
    monkeypatch.setattr(limits, "SAVED_BYTES", len(saved_file(*UPLOAD)) - 1)
    with pytest.raises(DataError, match="larger than the limit"):
        saved_file(*UPLOAD)


@pytest.mark.parametrize(
    ("link", "query"),
    [
        ("http://localhost:8501/", "v=1"),
        ("localhost:8501", "v=1"),
        ("/?", "v=1"),
        ("https://example.org/lessons/lvq/index.html#top", "v=1"),
        (" http://localhost:8501/?steps=20&step=3#stage\n", "steps=20"),
        ("http://localhost:8501/solution?steps=20", "steps=20"),
    ],
)
def test_a_whole_link_gives_its_run(link, query):
    assert lvqviz.load_experiment(link).checksum == lvqviz.load_experiment(query).checksum


def test_no_other_table_stands_in_for_the_one_that_a_link_names():
    other = open_file(table(rows=30), "pets.csv").attachment
    assert "Upload that file" in problem(UPLOAD.experiment, other)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("alpha=9", "alpha=9"),
        ("missing.json", "Cannot read"),
        ("varient=lvq1", "“varient” is not a setting"),
        ("http://localhost/lessons?lesson=7", "playground"),
        ("http://localhost/compare?pair=signs", "playground"),
        ("http://localhost:8501/compare", "another page"),
        ("http://localhost:8501/window/?alpha=0.2", "another page"),
        ("alpha=0.1/missing.json", "Cannot read"),
        (None, "not a NoneType"),
    ],
)
def test_load_experiment_refuses_what_the_app_would_only_note(source, message):
    with pytest.raises(DataError, match=message):
        lvqviz.load_experiment(source)
