"""`make test-install`: the package as users get it, outside the checkout. It downloads every dependency twice."""

import re
import shutil
import subprocess
import sys
import time
import tomllib
from importlib.metadata import version
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.test_files import FILE
from tests.serving import Served, free_port, streamlit_run

ROOT = Path(__file__).parents[2]
DECLARED = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]


def use_the_app(tab):
    tab.press("Step")
    tab.at_step(1)
    assert tab.button("Play").evaluate("it => getComputedStyle(it).backgroundColor") == "rgb(59, 76, 192)"  # our theme
    tab.choose("Dataset", "Palmer penguins")
    expect(tab.page.locator(".lvq-classes")).to_contain_text("Gentoo")
    tab.upload(*FILE)
    tab.link_has(dataset="upload")
    tab.pick("Jump", "Go to the end")
    tab.says("The run is complete")
    assert b"lvqviz-experiment" in tab.download("Saved experiment")
    tab.key("Escape")
    tab.visit("Lessons")
    tab.says("gets class")
    tab.go("/window").says("in the window")
    tab.page.close()


def installed(folder, *requirements):
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    subprocess.run([folder / "bin" / "pip", "install", "--quiet", *requirements], check=True)
    return Served(command=lambda _, options: [folder / "bin" / "lvqviz", *options])


def test_from_a_wheel_with_the_newest_dependencies(open_tab, tmp_path):
    subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path, ROOT], check=True)
    with installed(tmp_path / "venv", *tmp_path.glob("*.whl")) as served:
        use_the_app(open_tab(url=served.url))


def test_from_a_git_url_with_the_oldest_dependencies(open_tab, tmp_path):
    oldest = [requirement.replace(">=", "==") for requirement in DECLARED]
    with installed(tmp_path / "venv", f"git+{ROOT.as_uri()}", *oldest, "pytest", "hypothesis", "openpyxl") as served:
        use_the_app(open_tab(url=served.url))
    shutil.copytree(ROOT / "tests", tmp_path / "tests")
    shutil.copytree(ROOT / "docs", tmp_path / "docs")
    tests = [f"tests/{name}" for name in ("core", "tables", "data", "link", "runs")]
    subprocess.run([tmp_path / "venv" / "bin" / "pytest", "-q", *tests], cwd=tmp_path, check=True)


def test_make_installs_the_versions_that_requirements_txt_names():
    pinned = dict(re.findall(r"^(\w+)==(\S+)", (ROOT / "requirements.txt").read_text(encoding="utf-8"), re.MULTILINE))
    assert pinned == {name: version(name) for name in ("plotly", "streamlit")}


def test_streamlit_run(open_tab):
    with Served(command=streamlit_run, folder=ROOT) as served:
        use_the_app(open_tab(url=served.url))


@pytest.fixture
def nginx(tmp_path):
    """Starts nginx with the documented configuration, in front of a port."""
    started = []

    def start(upstream, without=""):
        documented = re.search(
            "```nginx\n(.*?)```", (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8"), re.DOTALL
        )[1].replace(without, "")
        (tmp_path / "pid").unlink(missing_ok=True)
        port = free_port()
        folders = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        server = f"server {{ listen 127.0.0.1:{port}; {documented.replace('8501', str(upstream))} }}"
        config = f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {folders} {server} }}"
        (tmp_path / "nginx.conf").write_text(config, encoding="utf-8")
        started.append(subprocess.Popen(["nginx", "-p", tmp_path, "-e", "stderr", "-c", "nginx.conf"]))
        while not (tmp_path / "pid").exists():
            assert started[-1].poll() is None
            time.sleep(0.05)
        return f"http://127.0.0.1:{port}/lvq"

    yield start
    for process in started:
        process.kill()
        process.wait()


def test_behind_a_reverse_proxy_under_a_sub_path(open_tab, nginx):
    with Served("--base-path", "lvq", path="/lvq") as served:
        use_the_app(open_tab(url=nginx(served.port)))


def test_a_proxy_that_rewrites_host_is_explained_and_can_be_allowed(browser, open_tab, nginx):
    with Served("--base-path", "lvq", path="/lvq") as served, browser.new_page() as page:
        page.goto(nginx(served.port, without="proxy_set_header Host $http_host;"))
        expect(page.locator("body")).to_contain_text("--allow-host 127.0.0.1")
        assert "--allow-host 127.0.0.1" in served.log
    with Served("--base-path", "lvq", "--allow-host", "127.0.0.1", path="/lvq") as served:
        use_the_app(open_tab(url=nginx(served.port, without="proxy_set_header Host $http_host;")))
