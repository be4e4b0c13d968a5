import os

import pytest

import lvqviz
from lvqviz.data.dataset import DataError
from lvqviz.ui.messages import AskFrames
from lvqviz.ui.worker import computing, run_in_worker


def test_a_job_runs_in_another_process_and_its_error_comes_back():
    with computing():
        assert run_in_worker(os.getpid) != os.getpid()
    with pytest.raises(ValueError, match="nope"):
        run_in_worker(int, "nope")


def test_a_worker_that_dies_is_replaced():
    first = run_in_worker(os.getpid)
    with pytest.raises(DataError, match="stopped"):
        run_in_worker(os._exit, 1)
    assert run_in_worker(os.getpid) != first


def test_a_large_run_comes_back_whole():
    link = "steps=30000"
    frames = AskFrames(query=link, steps=[1]).answer() + AskFrames(query=link, steps=[30000]).answer()
    assert "Wikipedia" in frames[0].html
    assert (
        frames[1].shapes.prototypes == lvqviz.train(**lvqviz.load_experiment(link)._asdict()).prototypes_at(-1).tolist()
    )
