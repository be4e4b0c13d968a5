"""What Plotly draws, against the library's run and brute force."""

import io
import re
from functools import cache

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import lvqviz

WATCH_PLAY = """async count => {
    const seen = [];
    while (new Set(seen.map(it => it.step)).size < count && document.querySelector('[aria-label=Pause]')) {
        await reader.frames(1);
        seen.push({
            step: Number(document.querySelector('.lvq').dataset.step),
            prototypes: reader.markers('prototypes'),
            shapes: ['cells-0', 'borders'].map(uid => JSON.stringify(reader.paths(uid))),
        });
    }
    return seen;
}"""


@cache
def run_of(link):
    return lvqviz.train(**lvqviz.load_experiment(link)._asdict())


def check_regions(tab, link):
    """The drawn cells, and the window of the sample's pair, at random places that are not at an edge."""
    given, prototypes = lvqviz.load_experiment(link), run_of(link).prototypes_at(tab.step)
    left, right, bottom, top = tab.view()
    places = np.random.default_rng(0).uniform((left, bottom), (right, top), (2000, 2))
    distances = np.linalg.norm(places[:, None] - prototypes, axis=2)
    (first, second, third), threshold = np.sort(distances)[:, :3].T, (1 - 0.3) / (1 + 0.3)
    is_clear = np.min([second - first, third - second, abs(first - threshold * second)], axis=0) > (right - left) / 300
    places, nearest = places[is_clear], distances.argsort()[is_clear]
    for label in set(given.labels.tolist()):
        # The window is cut out of the cells.
        is_own = (given.labels[nearest[:, 0]] == label) & ~np.array(tab.covers("window", places))
        assert tab.covers(f"cells-{label}", places) == is_own.tolist()
    pair = np.linalg.norm(given.X[given.order[tab.step]] - prototypes, axis=1).argsort()[:2]
    inside = (first > threshold * second)[is_clear] & np.isin(nearest[:, :2], pair).all(axis=1)
    assert np.logical_or(tab.covers("window", places), tab.covers("idle-window", places)).tolist() == inside.tolist()
    return inside.sum()


def test_the_stage_draws_the_run_that_the_library_trains(start_at):
    link = "/?dataset=blobs&variant=lvq3&alpha=0.2&seed=4&step=120"
    tab, run = start_at(link), run_of(link)
    for key, step in (("ArrowRight", 121), ("ArrowLeft", 120)):
        tab.key(key)
        tab.at_step(step)
        tab.shows(run.prototypes_at(step))
    for item, step in (("Go to the end", 2000), ("Go to the start", 0)):
        tab.pick("Jump", item)
        tab.shows(run.prototypes_at(step))
    tab.scrub(777)
    tab.shows(run.prototypes_at(777))
    assert check_regions(tab, link) > 0

    # The same reading notices when Plotly draws nothing.
    tab.page.evaluate("Plotly.animate = Plotly.react = async () => {}; null")
    tab.scrub(5)
    with pytest.raises(AssertionError):
        tab.shows(run.prototypes_at(5))


def test_plotly_draws_the_cells_and_the_prototypes_in_fast_play(start_at):
    link = "/?dataset=moons&variant=lvq3&alpha=0.3&steps=20000"
    tab, run = start_at(link), run_of(link)
    for speed in (10, 300):
        tab.jump(f"{link}&speed={speed}").press("Play")
        seen = tab.page.evaluate(WATCH_PLAY, 20)
        for index, now in enumerate(seen[2:]):
            # Plotly draws up to two screen frames after it is asked to.
            steps = [it["step"] for it in seen[index : index + 3]]
            assert any(np.allclose(now["prototypes"], run.prototypes_at(step), atol=1e-3) for step in steps), steps
        assert min(len(set(versions)) for versions in zip(*(it["shapes"] for it in seen), strict=True)) > 3
        tab.says("Too fast")
        expect(tab.drawn("sample")).to_have_count(0)
        tab.press("Pause")
        expect(tab.settled().drawn("sample")).to_have_count(1)
        tab.link_has(step=tab.step)
        check_regions(tab, link)


def test_data_points_show_through_the_window(start_at):
    tab = start_at("/?dataset=hand&window=0.9&layers=trails_circles")
    assert tab.covers("window", [(6, 1)]) == [True]
    picture = Image.open(io.BytesIO(tab.page.screenshot())).convert("RGB")
    red, green, _ = picture.getpixel(tab.pixel(6, 1))
    assert red > green + 60  # an orange point
    red, green, blue = picture.getpixel(tab.pixel(6.3, 0.5))
    assert min(red, green) > blue + 20  # on gold


def test_layers_hover_and_what_would_happen_here(start_at):
    tab, given = start_at("/?dataset=penguins"), lvqviz.load_experiment("dataset=penguins")
    tab.shows(given.X, "points")
    tab.open_menu("Layers")
    tab.page.get_by_label("Misclassified").check()
    tab.settled().link_has(layers="wrong")
    winners = np.linalg.norm(given.X[:, None] - given.prototypes, axis=2).argmin(axis=1)
    tab.shows(given.X[given.labels[winners] != given.y], "wrong")
    tab.page.get_by_label("Test points").check()
    assert len(tab.settled().markers("points")) == 342
    tab.key("Escape")
    tab.page.mouse.move(*tab.pixel(*given.prototypes[0]))
    expect(tab.page.locator(".lvq-tooltip")).to_contain_text(re.compile("class Adelie.*original units", re.DOTALL))

    tab.jump("/?dataset=hand").open_menu("Layers")
    tab.choose("What would happen here", "If the sample is class A")
    tab.link_has(effects=0)
    keys = tab.page.locator(".lvq-outcomes span").all_text_contents()
    assert len(keys) == 5
    outcomes = [np.array([tab.covers(f"effect-{n}", [at])[0] for n in range(5)]) for at in ((4.8, 1), (5.2, 1))]
    (left,), (right,) = (np.array(keys)[each] for each in outcomes)
    assert re.search("pull.*push", left)
    assert re.search("push.*pull", right)


@pytest.mark.long
def test_each_variant_draws_its_own_marks_and_no_others(start_at):
    tab = start_at()
    assert tab.paths("window")
    tab.variant("LVQ1")
    tab.says("The nearest prototype")
    assert tab.paths("window") == tab.paths("circles") == []
    expect(tab.page.get_by_role("slider", name="Window width w")).to_have_count(0)
    tab.open_group("More")
    tab.choose("Other variants", "GMLVQ (learns the distance)")
    tab.press("Show the arithmetic")
    expect(tab.root).to_contain_text("Relevance of each feature")
    assert tab.paths("ellipses")

    tab.jump("/?dataset=hand&step=2").page.get_by_text("Change the rule").click()
    tab.pick("Presets", "LVQ3 with Wikipedia's sign")
    tab.link_has(variant="lvq3-printed", step=2)
    expect(tab.drawn("push")).to_have_count(1)
    tab.variant("LVQ3")
    expect(tab.drawn("pull")).to_have_count(2)


@pytest.mark.long
def test_a_runaway_is_pointed_to_and_can_be_brought_into_view(start_at):
    tab = start_at("/?dataset=gaussians&variant=lvq2&prototypes=1&schedule=constant&step=2000")
    tab.says("ran away")
    expect(tab.drawn("pointer")).to_have_count(2)
    tab.press("Reset the view")
    expect(tab.drawn("pointer")).to_have_count(0)
    tab.open_menu("Layers")
    for _ in range(13):
        tab.press("Zoom out")
    left, right, bottom, top = tab.settled().view()
    corners = 0.99 * np.array([(left, bottom), (left, top), (right, bottom), (right, top)])
    assert np.sum([tab.covers(uid, corners) for uid in ("cells-0", "cells-1", "window")], axis=0).tolist() == [1] * 4


@pytest.mark.long
def test_more_dimensions_have_a_true_plane_and_a_shadow_with_no_cells(start_at):
    link = "/?dataset=iris&features=all&variant=lvq3&step=7"
    tab, run, given = start_at(link), run_of(link), lvqviz.load_experiment(link)
    j, k = tab.markers("prototypes")[:2]
    distances = np.linalg.norm(run.prototypes_at(7) - given.X[given.order[7]], axis=1)
    gap = np.linalg.norm(np.subtract(*run.prototypes_at(7)[distances.argsort()[:2]]))
    assert np.linalg.norm(np.subtract(j, k)) == pytest.approx(gap, abs=1e-3)
    assert len(tab.paths("circles")) == 2
    tab.press("All the data")
    tab.settled().link_has(all_data=1)
    assert (len(tab.markers("points")), len(tab.markers("prototypes"))) == (len(given.X), 6)
    assert tab.paths("cells-0") == tab.paths("circles") == tab.paths("window") == []
    expect(tab.page.locator(".lvq-views")).to_contain_text("would be false")
    expect(tab.page.locator(".lvq-readable")).to_contain_text("petal width")
    tab.open_menu("Edit")
    expect(tab.button("Draw")).to_have_count(0)
    tab.key("Escape")

    tab.jump("/?dataset=digits&speed=300")
    pictures = tab.page.locator(".lvq-gallery")
    first = pictures.screenshot()
    tab.press("Play")
    tab.past_step(300)
    assert len(tab.markers("points")) > 1000  # Fast play shows all the data.
    tab.press("Pause")
    assert tab.settled().paths("borders")
    assert pictures.screenshot() != first
