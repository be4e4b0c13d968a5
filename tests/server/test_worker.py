import os

import pytest

import lvqviz
from lvqviz.data.dataset import DataError
from lvqviz.ui.messages import AskFrames
from lvqviz.ui.worker import computing, elsewhere


def test_a_job_runs_in_another_process_and_its_error_comes_back():
    with computing():
        assert elsewhere(os.getpid) != os.getpid()
    with pytest.raises(ValueError, match="nope"):
        elsewhere(int, "nope")


def test_a_worker_that_dies_is_replaced():
    first = elsewhere(os.getpid)
    with pytest.raises(DataError, match="stopped"):
        elsewhere(os._exit, 1)
    assert elsewhere(os.getpid) != first


def test_a_large_run_comes_back_whole():
    link = "steps=30000"
    frames = AskFrames(query=link, steps=[1]).answer() + AskFrames(query=link, steps=[30000]).answer()
    assert "Wikipedia" in frames[0].html
    assert (
        frames[1].shapes.prototypes == lvqviz.train(**lvqviz.load_experiment(link)._asdict()).prototypes_at(-1).tolist()
    )
