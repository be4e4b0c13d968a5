"""For a longer walk: LVQVIZ_WALK_MOVES=300 LVQVIZ_WALK_SEEDS="2 3 4" pytest tests/browser/test_walk.py"""

import os

import pytest

from tests.browser.walk import Walk
from tests.serving import Served, static_site

MOVES = int(os.environ.get("LVQVIZ_WALK_MOVES", "18"))
SEEDS = [int(seed) for seed in os.environ.get("LVQVIZ_WALK_SEEDS", "1").split()]


@pytest.mark.long
@pytest.mark.parametrize("seed", SEEDS)
def test_the_screen_always_equals_a_fresh_tab_at_its_address(open_tab, seed):
    with Served() as server:
        tab = open_tab(None, server.url)
        with tab.page.context:
            Walk(tab, server, seed).run(MOVES, restarts=1 + MOVES // 100)


@pytest.mark.long
@pytest.mark.parametrize("seed", SEEDS)
def test_so_does_the_static_site(open_tab, seed):
    with static_site() as url:
        tab = open_tab(None, url)
        with tab.page.context:
            Walk(tab, None, seed, compare_every=4).run(MOVES, restarts=0)
