"""The worker pool, with real processes."""

import os
import pickle
import signal
from pathlib import Path

import anyio
import pytest
from threadpoolctl import threadpool_info

from lvqviz.data.dataset import DataError
from lvqviz.data.typed.entries import FormError
from lvqviz.data.typed.rows import read_vector
from lvqviz.server import worker
from lvqviz.service.jobs import Job
from tests.server.stand_in import is_running, process_given, processes_started, work

pytestmark = pytest.mark.anyio


@pytest.fixture(scope="module")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="module")
async def pool():
    async with anyio.create_task_group() as tasks:
        yield worker.WorkerPool(tasks, "tests.server.stand_in")
        tasks.cancel_scope.cancel()


async def until(condition):
    with anyio.fail_after(60):
        while not condition():
            await anyio.sleep(0.01)


def long_job(folder):
    folder.mkdir(exist_ok=True)
    return Job(str(folder), 60, work, (folder,))


async def test_a_job_runs_in_another_process_and_its_error_comes_back(pool):
    assert await pool.run(Job("pid", 0, os.getpid, ())) != os.getpid()
    with pytest.raises(ValueError, match="nope") as raised:
        await pool.run(Job("nope", 0, int, ("nope",)))
    assert "run_here" in raised.value.__notes__[0]


async def test_a_refusal_of_typed_text_comes_back_whole(pool):
    with pytest.raises(FormError, match=r"^Vector, line 1: ") as raised:
        await pool.run(Job("vector", 0, read_vector, ("1 oops 2", 2)))
    assert (raised.value.box, raised.value.line) == ("vector", 1)


@pytest.mark.parametrize("kind", [DataError, *DataError.__subclasses__()])
async def test_every_refusal_survives_the_way_back_from_a_worker(kind):
    assert str(pickle.loads(pickle.dumps(kind("No.")))) == "No."


async def test_a_job_multiplies_matrices_on_one_thread(pool):
    libraries = await pool.run(Job("threads", 0, threadpool_info, ()))
    assert {it["num_threads"] for it in libraries if "numpy" in it["filepath"]} == {1}


async def test_identical_work_is_done_once_even_if_its_first_caller_goes(pool, tmp_path, monkeypatch):
    monkeypatch.setattr(worker, "GRACE_SECONDS", 0)
    results = []

    async def collect():
        results.append(await pool.run(long_job(tmp_path)))

    async with anyio.create_task_group() as others:
        async with anyio.create_task_group() as first:
            first.start_soon(collect)
            await until(lambda: processes_started(tmp_path))
            for _ in range(3):
                others.start_soon(collect)
            await anyio.wait_all_tasks_blocked()
            first.cancel_scope.cancel()
        await anyio.wait_all_tasks_blocked()
        (tmp_path / "finish").touch()
    assert results == 3 * processes_started(tmp_path) == 3 * results[:1]


async def test_short_jobs_pass_long_ones_and_abandoned_ones_are_dropped(pool, tmp_path):
    folders = [tmp_path / str(number) for number in range(30)]
    async with anyio.create_task_group() as students:
        for folder in folders:
            students.start_soon(pool.run, long_job(folder))
        await until(lambda: processes_started(folders[0]))
        with anyio.fail_after(60):
            assert [await pool.run(Job("abs", seconds, abs, (-1,))) for seconds in (0.01, 0.5)] == [1, 1]
        students.cancel_scope.cancel()
    await until(lambda: not is_running(*processes_started(folders[0])))
    assert await pool.run(Job("abs", 60, abs, (-2,))) == 2
    assert not any(map(processes_started, folders[1:]))


async def test_the_parts_of_a_job_run_side_by_side_and_are_dropped_together(pool, tmp_path):
    assert await pool.run(Job("powers", 60, pow, (10,), parts=2)) == [1, 10]
    async with anyio.create_task_group() as student:
        student.start_soon(pool.run, long_job(tmp_path)._replace(parts=2))
        await until(lambda: len(processes_started(tmp_path)) == 2)
        with anyio.fail_after(60):
            assert await pool.run(Job("abs", 0.01, abs, (-1,))) == 1
        student.cancel_scope.cancel()
    await until(lambda: not any(map(is_running, processes_started(tmp_path))))


def resident_megabytes(process):
    return int(Path(f"/proc/{process}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


async def test_an_idle_process_does_not_keep_the_data_of_a_long_job(pool):
    process = await pool.run(Job("large", 60, process_given, (b"x" * 150 * 2**20,)))
    await until(lambda: resident_megabytes(process) < 100)


async def test_a_job_survives_the_death_of_its_process(pool, tmp_path):
    async def kill_then_finish():
        await until(lambda: processes_started(tmp_path))
        os.kill(*processes_started(tmp_path), signal.SIGKILL)
        await until(lambda: len(processes_started(tmp_path)) == 2)
        (tmp_path / "finish").touch()

    async with anyio.create_task_group() as tasks:
        tasks.start_soon(kill_then_finish)
        assert await pool.run(long_job(tmp_path)) == processes_started(tmp_path)[1]


async def test_a_job_that_always_kills_its_process_gets_a_sentence(pool):
    with pytest.raises(DataError, match="stopped"):
        await pool.run(Job("exit", 0, os._exit, (1,)))
