import pytest

from lvqviz import DataError
from tests.tables.files import load, read, text

COUNT = 30
COLUMNS = {
    "measure": [round(3 + (n * 7 % COUNT) / 9, 2) for n in range(COUNT)],
    "coarse": [1.5 + n % 4 for n in range(COUNT)],
    "whole": [100 + n * n for n in range(COUNT)],
    "code": [1 + n % 3 for n in range(COUNT)],
    "word": [["ant", "bee", "fly"][n % 3] for n in range(COUNT)],
    "counter": list(range(1, COUNT + 1)),
    "shuffled": [n * 7 % COUNT for n in range(COUNT)],
    "restarting": [1 + n % 15 for n in range(COUNT)],
    "name": [f"item{n}" for n in range(COUNT)],
    "date": [f"2024-05-{1 + n % 15:02}" for n in range(COUNT)],
    "year": [2007 + n % 3 for n in range(COUNT)],
    "flag": [n % 2 for n in range(COUNT)],
    "long": [2_000_417 + 97 * n * n for n in range(COUNT)],
    "constant": [5] * COUNT,
    "empty": [""] * COUNT,
}


def table_of(header, sorts):
    rows = zip(*(COLUMNS[sort] for sort in sorts.split()), strict=True)
    return text([header.split(","), *rows] if header else rows)


@pytest.mark.parametrize(
    ("header", "sorts", "proposal"),
    [
        (None, "measure measure measure word", (0, 1, 3)),
        (None, "code measure measure whole", (1, 2, 0)),
        (None, "measure code measure code", (0, 1, 3)),
        (None, "coarse measure code measure", (0, 1, 2)),
        (None, "counter measure measure word", (1, 2, 3)),
        ("Id,a,b,Species", "whole measure measure word", (1, 2, 3)),
        ("sample_id,width,b,c", "whole measure measure word", (1, 2, 3)),
        (",Sex,a,b", "shuffled word measure measure", (2, 3, 1)),
        ("species,island,a,b,sex,year", "word word measure measure word code", (2, 3, 0)),
        ("sp,sex,index,a,b", "word word restarting measure measure", (3, 4, 0)),
        ("sex,a,b,outcome", "word measure measure code", (1, 2, 3)),
        ("a,Class,b,site", "measure code measure word", (0, 2, 1)),
        ("a,b,c,d,e,f", "name constant empty measure measure code", (3, 4, 5)),
        ("a,b,c", "word code code", (1, 2, 0)),
        ("type,a,b,z", "word measure measure flag", (1, 2, 3)),
        ("a,b,c,d", "flag measure measure code", (1, 2, 3)),
        ("NIM,a,b,c", "long measure measure code", (1, 2, 3)),
        ("a,b,cluster_id", "measure measure code", (0, 1, 2)),
        ("sp,a,b,c", "word measure measure year", (1, 2, 0)),
        ("index,a,b", "measure measure code", (0, 1, 2)),
    ],
)
def test_proposal(header, sorts, proposal):
    assert read(table_of(header, sorts)).proposal == (proposal[:2], proposal[2], 0)


def test_only_columns_of_numbers_can_be_features():
    assert read(table_of("a,b,c,d,e", "name counter empty measure word")).numeric == (1, 3)


def test_the_proposal_makes_way_for_what_was_chosen():
    content = table_of("a,b,c,d", "code measure measure word")
    assert load(content, label="a").feature_names == ("b", "c")
    assert load(content, y=0).feature_names == ("b", "a")


def test_an_id_that_ends_up_as_a_feature_is_pointed_out():
    assert load(table_of("id,a,b", "counter measure word")).notes == (
        "“id” looks like a row number or an id rather than a measurement.",
    )


@pytest.mark.parametrize(
    "sorts", ["measure measure coarse", "measure measure whole", "name measure measure", "measure measure date"]
)
def test_measurements_names_and_dates_are_not_proposed_as_classes(sorts):
    assert read(table_of("a,b,target", sorts)).proposal.label is None


def test_a_score_with_many_values_does_not_beat_the_letters_before_it():
    scores = [min(n % 16, n % 23, n % 17) for n in range(368)]
    assert read(text([chr(65 + n % 26), n % 31, n % 37, score] for n, score in enumerate(scores))).proposal.label == 0


def test_other_possible_classes_are_named_unless_the_user_chose():
    content = table_of("site,a,b,grade", "word measure measure code")
    assert load(content).notes == ("“grade” is taken as the class. It could also be “site”.",)
    assert load(content, label="grade").notes == ()


def test_a_single_class_opens_and_is_named_as_the_cause():
    table = read(table_of("a,b,c", "measure measure constant"))
    with pytest.raises(DataError, match="“c” has only one class"):
        table.dataset(table.proposal)


def test_a_key_beside_a_short_table_is_not_data():
    key = [["ant", 1], ["bee", 2], ["fly", 3], ["", ""], ["", ""]]
    data = load(text([n + 0.5, n * n + 0.1, 1 + n % 3, "", *entry] for n, entry in enumerate(key)), features="all")
    assert (data.X.shape, data.label_name) == ((5, 2), "column 3")


def test_a_small_exercise_keeps_a_feature_that_happens_to_count_up():
    assert load("1,2,a\n2,5,b\n3,1,a\n4,4,b\n5,3,a\n", features="all").X[1].tolist() == [2, 5]
