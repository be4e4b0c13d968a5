"""The Forces layer and the diagnosis, as they are drawn."""

import numpy as np
import pytest
from playwright.sync_api import expect

from lvqviz import mean_moves
from tests.runs.helpers import trained


def test_the_forces_come_on_at_the_end_and_can_be_switched_either_way(start_at):
    tab, run = start_at("/"), trained().run
    expect(tab.drawn("force")).to_have_count(0)
    tab.scrub(2000)
    expect(tab.drawn("force")).to_have_count(6)
    expect(tab.page.get_by_test_id("lvq-diagnosis")).to_contain_text("in balance")
    tab.open_menu("Layers")
    tab.page.get_by_label("Forces", exact=True).uncheck()
    tab.link_has(layers="noforces")
    expect(tab.drawn("force")).to_have_count(0)
    tab.page.get_by_label("Forces", exact=True).check()
    tab.link_has(layers="forces")
    tab.scrub(0)
    np.testing.assert_allclose([path[0] for path in tab.paths("paths")], run.prototypes_at(0), atol=1e-3)
    arrow, (start, move) = (
        tab.drawn("force").nth(1).get_attribute("d"),
        (run.prototypes_at(0)[1], mean_moves(run, 0)[1]),
    )
    tail, tip = (np.array(arrow[1:].split("L")[at].split(), dtype=float) for at in (0, 3))
    np.testing.assert_allclose(
        tip - tail, np.subtract(tab.pixel(*start + 6 * move), tab.pixel(*start)), atol=3, rtol=0.02
    )


def test_a_click_or_a_key_selects_a_prototype_and_show_me_goes_to_one(start_at):
    tab = start_at("/?dataset=gaussians&prototypes=1&variant=lvq1&step=2000")
    tab.page.mouse.dblclick(*tab.pixel(*tab.markers("prototypes")[0]))
    tab.link_has(selected=0, edits=None)
    tab.settled().says("92 would pull A1 and 14 would push it")
    assert [len(tab.markers(uid)) for uid in ("pulling-0", "pushing-1")] == [92, 14]
    tab.page.get_by_role("button", name="Prototype B1.").press("Enter")
    tab.link_has(selected=1)
    tab.click(3, 2)
    tab.link_has(selected=None)

    tab.jump("/compare?step=5000")
    tab.page.get_by_test_id("lvq-diagnosis").last.get_by_role("link", name="Show me").click()
    assert 0 < int(tab.link_has(selected=0)["step"]) < 5000
    expect(tab.sentence.last).to_contain_text("would pull A1")
    tab.back().link_has(step=5000)


@pytest.mark.long
def test_a_drawn_point_lights_up_where_it_was_drawn(start_at):
    tab = start_at("/?dataset=hand&variant=lvq1&selected=0&tool=draw")
    tab.click(1, 1)
    np.testing.assert_allclose(tab.settled().markers("pulling-0"), [(4, 0), (0, 0), (1, 3), (1, 1)], atol=0.03)


def test_a_link_in_the_diagnosis_takes_the_layers_along_from_the_first_drawing(start_at):
    tab = start_at("/?step=2000&layers=test")
    tab.link("Show me").click()
    tab.link_has(selected=..., layers="test")
