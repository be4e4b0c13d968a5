"""Small files in the shapes that courses and student projects use."""

from pathlib import Path

import numpy as np
import pytest

from lvqviz import DataError, load_dataset
from lvqviz.data.tables import ENCODINGS, Columns
from lvqviz.link.attachment import Attachment
from lvqviz.stage.run_stage import stage_of
from tests.runs.helpers import experiment
from tests.tables.files import POINTS, points, read

INPUTS = Path(__file__).with_name("inputs")
THREES = {"1": 3, "2": 3, "3": 3}


def sizes(data):
    return dict(zip(data.class_names, np.bincount(data.y).tolist(), strict=True))


@pytest.mark.parametrize(
    ("file", "label", "features", "classes", "note"),
    [
        ("one_hot.txt", "column 3 to column 5", ("column 1", "column 2"), THREES, "read as one class"),
        ("count_lines_above.txt", "column 5 to column 7", ("column 1", "column 2"), THREES, "3 lines above"),
        ("last_column_target.csv", "relapse", ("age", "sugar"), {"0": 6, "1": 4}, "“sex”, “smoker” or “job_type”"),
        ("label_kelas.csv", "Kelas", ("Tinggi", "Berat"), THREES, "It could also be “JK”."),
        ("kategori_with_key.xlsx", "Kategori", ("Panjang", "Berat"), THREES, "“Roda” or “Sayap”."),
        ("sample_code_first.data", "column 5", ("column 2", "column 3"), {"2": 5, "4": 5}, None),
        ("flag_first.csv", "column 5", ("column 3", "column 4"), {"u": 5, "v": 5}, "It could also be “column 1”."),
        ("one_species.csv", "sex", ("length", "mass"), {"female": 4, "male": 4}, None),
        ("fourteen_classes.dat", "column 4", ("column 1", "column 2"), dict.fromkeys("#ABCDEFGHIJKLM", 2), "2 lines"),
        ("quotes.arff", "kind", ("wing's span", "mass"), {"NA": 2, "x": 3}, "Weights are not used"),
        ("classes_1_and_2.txt", "column 3", ("column 1", "column 2"), {"1": 6, "2": 6}, None),
    ],
)
def test_what_is_proposed(file, label, features, classes, note):
    data = load_dataset(INPUTS / file)
    assert (data.label_name, data.feature_names, sizes(data)) == (label, features, classes)
    assert note in data.notes[0] if note else data.notes == ()


@pytest.mark.parametrize(
    ("file", "features"),
    [
        ("count_lines_above.txt", ("column 1", "column 2", "column 3", "column 4")),
        ("kategori_with_key.xlsx", ("Roda", "Sayap", "Panjang", "Berat")),
        ("sample_code_first.data", ("column 2", "column 3", "column 4")),
    ],
)
def test_all_features_are_the_measurements(file, features):
    data = load_dataset(INPUTS / file, features="all")
    assert (data.feature_names, data.X.shape[1]) == (features, len(features))


@pytest.mark.parametrize(("file", "counts"), [("no_class_column.csv", (2, 3)), ("classes_by_halves.csv", (2, 5))])
def test_a_table_without_classes_opens_and_can_be_labelled_in_blocks(file, counts):
    with pytest.raises(DataError, match=r"No column holds classes\..*equal blocks"):
        load_dataset(INPUTS / file)
    table = read((INPUTS / file).read_bytes())
    assert (table.proposal, table.block_counts) == (Columns((0, 1), None), counts)
    half = table.rows // 2
    assert load_dataset(INPUTS / file, blocks=2).y.tolist() == [0] * half + [1] * half
    with pytest.raises(DataError, match="do not make 4 equal blocks"):
        load_dataset(INPUTS / file, blocks=4)


def test_a_matlab_file_is_refused_with_the_way_out():
    with pytest.raises(DataError, match=r"a MATLAB file\. Save it as CSV.*writematrix"):
        load_dataset(INPUTS / "classes_by_halves.mat")


@pytest.mark.parametrize(
    ("file", "encoding", "name"), [("excel_cp1251.csv", "cp1251", "груша"), ("excel_gbk.csv", "gb18030", "甜")]
)
def test_wrong_letters_are_put_right_by_choosing_the_encoding(file, encoding, name):
    assert read((INPUTS / file).read_bytes()).encoding_in_doubt
    assert "choose another encoding" in load_dataset(INPUTS / file).notes[0]
    data = load_dataset(INPUTS / file, encoding=encoding)
    assert (sizes(data)[name], data.notes, encoding in ENCODINGS) == (3, (), True)


def test_an_old_workbook_opens_with_its_merged_cells():
    assert sorted(points(load_dataset(INPUTS / "merged_classes.xls"))) == sorted(POINTS)


def test_the_app_names_its_limit_on_classes():
    attachment = Attachment("sounds", (INPUTS / "fourteen_classes.dat").read_bytes())
    link = experiment(f"dataset=upload&file={attachment.fingerprint}&label=3")
    problem = stage_of(link, attachment).scene.problem
    assert "14 different values, too many classes: the app shows at most 12" in problem
    assert "another column" not in problem
