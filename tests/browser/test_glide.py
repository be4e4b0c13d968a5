"""A step is seen as a movement."""

import numpy as np

from lvqviz.link.probe import Probe
from tests.runs.helpers import trained

WATCH = """async () => {
    const seen = [];
    document.querySelector('[aria-label=Step]').click();
    while (document.querySelector('.lvq').dataset.step === '0') {
        await new Promise(requestAnimationFrame);
        const sentence = document.querySelector('.lvq-sentence').textContent;
        seen.push([reader.markers('prototypes'), reader.paths('borders'), sentence]);
    }
    return seen;
}"""


def test_the_prototypes_glide_with_their_cells_and_only_then_the_next_sample_comes(start_at):
    tab, run = start_at("/?dataset=hand"), trained("dataset=hand").run
    before, after, sentence = run.prototypes_at(0), run.prototypes_at(1), tab.sentence.text_content()
    shares = []
    for places, borders, said in tab.page.evaluate(WATCH)[:-1]:
        shares.append((places[0][0] - before[0, 0]) / (after[0, 0] - before[0, 0]))
        np.testing.assert_allclose(places, before + shares[-1] * (after - before), atol=0.01)
        for end in (end for line in borders for end in line if 0 < end[0] < 10 and 0 < end[1] < 7):
            first, second = np.sort(np.linalg.norm(np.subtract(places, end), axis=1))[:2]
            assert second - first < 0.01
        assert said == sentence
    assert shares == sorted(shares)
    assert any(0.05 < share < 0.98 for share in shares)
    tab.settled().shows(after)


def test_a_second_press_ends_the_glide_and_reduced_motion_has_none(start_at):
    tab, run = start_at("/?dataset=hand"), trained("dataset=hand").run
    twice = """() => {
        for (const _ of 'ab') document.querySelector('[aria-label=Step]').click();
        return document.querySelector('.lvq').dataset.step;
    }"""
    assert tab.page.evaluate(twice) == "2"
    tab.settled().shows(run.prototypes_at(2))
    tab.page.emulate_media(reduced_motion="reduce")
    assert tab.jump("/?dataset=hand&step=0").page.evaluate(WATCH) == []


WATCH_APPLY = """async () => {
    const [seen, { dataset }] = [[], document.querySelector('.lvq')];
    document.querySelector('[data-do=apply]').click();
    while (!seen.length || dataset.gliding === 'true') {
        await new Promise(requestAnimationFrame);
        if (dataset.gliding === 'true') seen.push(reader.markers('prototypes'));
    }
    return seen;
}"""


def test_apply_on_the_window_page_glides_to_where_the_rule_leads(start_at):
    tab, (model, step) = start_at("/window?alpha=0.5"), Probe(alpha=0.5).consider()
    before = model.prototypes.copy()
    model.apply(step)
    way = model.prototypes - before
    shares = []
    for places in tab.page.evaluate(WATCH_APPLY):
        shares.append(np.vdot(places - before, way) / np.vdot(way, way))
        np.testing.assert_allclose(places, before + shares[-1] * way, atol=0.01)
    assert any(0.05 < share < 0.98 for share in shares)
    tab.settled().shows(model.prototypes)


RESIZE_WHILE_MOVING = """async () => {
    const seen = [];
    document.querySelector('[aria-label=Play]').click();
    for (let round = 0; round < 20; round++) {
        document.querySelector('.lvq-stages').style.marginTop = round % 2 ? '0' : '250px';
        for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
        seen.push([...document.querySelectorAll('.lvq-stage .overplot > g')].map(it => it.getAttribute('transform')));
    }
    return seen;
}"""


def test_the_cells_stay_over_the_data_when_the_stage_is_resized_while_they_move(start_at):
    seen = start_at("/?speed=60").page.evaluate(RESIZE_WHILE_MOVING)
    assert len({data for _, data in seen}) == 2
    assert all(cells == data for cells, data in seen)
