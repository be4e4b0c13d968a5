"""What the site takes from npm and pip: a small Plotly, and the Python that web/hosts/python-worker.js loads."""

import hashlib
import json
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from importlib.metadata import distribution
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from urllib.parse import unquote
from zipfile import ZipFile

from platformdirs import user_cache_path

from lvqviz.teaching.lesson import image_file, lesson_files

PYODIDE = "pyodide@314.0.8"
BASIC_PLOTLY = "plotly.js-basic-dist-min@4.2.0"
PYTHON_VERSION, PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"  # These follow from Pyodide's version.
WHEELS = (
    "cachetools==8.0.5",
    "contourpy==1.4.0",
    "markdown-it-py==4.4.0",
    "mdurl==0.1.2",
    "msgspec==0.23.0",
    "numpy==2.6.0",
)
# Many web servers give .mjs files a type that browsers refuse for a module.
PYODIDE_FILES = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}

# Tests, type stubs and what is needed only to build extensions make up almost half of NumPy's wheel.
UNUSED_FOLDERS = {"tests", "f2py", "include", "_examples", "_pyinstaller", "__pycache__"}
UNUSED_SUFFIXES = (".a", ".pxd", ".pyi")
SERVER_ONLY = {"server", "site"}

HERE = Path(__file__).parent
COMPILER = (HERE / "compile.mjs", HERE / "compile_archive.py")


class ExportError(Exception):
    """Its message is a sentence for the user."""


def runtime_files(lessons: Path | None = None) -> dict[str, bytes]:
    """What the worker expects in python/, beside web/. Only the first call downloads anything."""
    cache = _cached_downloads()
    runtime = {path.name: path.read_bytes() for path in (cache / "runtime").iterdir()}
    runtime["lvqviz.zip"] = _compiled(cache, _own_files(lessons))
    info = json.loads((_pyodide(cache) / "pyodide-lock.json").read_bytes())["info"]
    fetched = sum(len(content) for name, content in runtime.items() if name.endswith((".wasm", ".zip")))
    return runtime | {"contents.json": json.dumps({"lock": {"info": info, "packages": {}}, "bytes": fetched}).encode()}


def basic_plotly_path() -> Path:
    """Plotly's bundle with scatter plots and little else. The full one takes most of a second just to start."""
    return _cached_downloads() / "node_modules" / "plotly.js-basic-dist-min" / "plotly-basic.min.js"


def licences() -> Iterator[tuple[str, bytes]]:
    """Each text, with a name for its file. Those in licences/ are the ones that their own packages lack."""
    yield from ((path.name, path.read_bytes()) for path in (HERE / "licences").glob("*.txt"))
    yield from (("lvqviz.txt", it.read_binary()) for it in distribution("lvqviz").files or () if it.name == "LICENSE")
    yield "datasets.txt", files("lvqviz.datasets").joinpath("README.md").read_bytes()
    yield "plotly.txt", basic_plotly_path().with_name("LICENSE").read_bytes()
    for name, text in _unzipped(_cached_downloads() / "runtime" / "packages.zip"):
        if found := re.fullmatch(r"(.+)\.dist-info/(?:licenses/|(?=LICENSE))(.+)", name):
            yield f"packages/{found[1]}/{found[2].removesuffix('.txt')}.txt", text


def _cached_downloads() -> Path:
    """A folder for each recipe, so that new versions or a change to this code never meet old files."""
    recipe = b"".join(path.read_bytes() for path in (Path(__file__), *COMPILER))
    cache = user_cache_path("lvqviz", appauthor=False) / f"python-{hashlib.sha256(recipe).hexdigest()[:12]}"
    if not cache.exists():
        cache.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=cache.parent) as scratch:
            _download(Path(scratch, "new"))
            try:
                Path(scratch, "new").rename(cache)  # An interrupted download thus leaves nothing half made.
            except OSError:
                if not cache.exists():  # If it does, another export has just finished the same work.
                    raise
    return cache


def _download(cache: Path) -> None:
    npm = _node_program("npm")
    if not find_spec("pip"):
        raise ExportError(f"Exporting the site needs pip. Install it with: {sys.executable} -m ensurepip")
    (cache / "runtime").mkdir(parents=True)
    quietly = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier"]
    install = [npm, "install", "--prefix", str(cache), *quietly, PYODIDE, BASIC_PLOTLY]
    _run(f"npm could not fetch {PYODIDE} and {BASIC_PLOTLY}", *install)
    for name, published in PYODIDE_FILES.items():
        shutil.copyfile(_pyodide(cache) / name, cache / "runtime" / published)
    with TemporaryDirectory() as scratch:
        target = ["--only-binary=:all:", "--python-version", PYTHON_VERSION, "--platform", PLATFORM]
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--dest", scratch, *target]
        _run("pip could not fetch the packages for Pyodide", *pip, *WHEELS)
        packages = [file for wheel in sorted(Path(scratch).glob("*.whl")) for file in _unzipped(wheel)]
    used = [(name, content) for name, content in packages if _is_used(name) and not name.endswith(("/", "/RECORD"))]
    (cache / "runtime" / "packages.zip").write_bytes(_compiled(cache, used))
    standard = _unzipped(_pyodide(cache) / "python_stdlib.zip")
    (cache / "runtime" / "python_stdlib.zip").write_bytes(_compiled(cache, standard))


def _unzipped(path: Path) -> list[tuple[str, bytes]]:
    with ZipFile(path) as archive:
        return [(name, archive.read(name)) for name in archive.namelist()]


def _own_files(lessons: Path | None) -> Iterator[tuple[str, bytes]]:
    # In a checkout the datasets lie outside the package, and in an installed one inside it.
    folders = {"lvqviz": HERE.parent, "lvqviz/datasets": Path(str(files("lvqviz.datasets")))}
    found = {
        PurePosixPath(name, path.relative_to(folder).as_posix()): path
        for name, folder in folders.items()
        for path in folder.rglob("*")
        if path.is_file()
    }
    for name, path in sorted(found.items()):
        if _is_used(str(name)) and name.parts[1] not in SERVER_ONLY:
            yield str(name), path.read_bytes()
    if lessons:
        texts = [path for path in lesson_files(lessons) if path.parent == lessons]
        named = unquote("".join(path.read_text(encoding="utf-8") for path in texts))
        images = (it for it in lessons.rglob("*") if it.name in named and image_file(lessons, str(it.absolute())))
        for path in sorted([*texts, *images]):
            yield f"own-lessons/{path.relative_to(lessons).as_posix()}", path.read_bytes()


def _is_used(name: str) -> bool:
    parts = set(name.split("/"))
    return "licenses" in parts or not (UNUSED_FOLDERS & parts or name.endswith(UNUSED_SUFFIXES))


def _compiled(cache: Path, contents: Iterable[tuple[str, bytes]]) -> bytes:
    """An archive of `contents` as bytecode, which only Pyodide's own Python can make."""
    with TemporaryDirectory() as scratch:
        with ZipFile(path := Path(scratch, "archive.zip"), "w") as archive:
            for name, content in contents:
                archive.writestr(name, content)
        _run("Node.js could not run Pyodide", _node_program("node"), *COMPILER, _pyodide(cache), path)
        return path.read_bytes()


def _pyodide(cache: Path) -> Path:
    return cache / "node_modules" / "pyodide"


def _node_program(name: str) -> str:
    found = shutil.which(name)
    if not found:
        raise ExportError(f"Exporting the site needs {name}. Install Node.js 20 or later, which includes it.")
    return found


def _run(failure: str, *command: str | Path) -> None:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", stdin=subprocess.DEVNULL)
    if done.returncode:
        last_lines = [line[:200] for line in (done.stderr or done.stdout).strip().splitlines()[-8:]]
        raise ExportError("\n  ".join([f"{failure}. It said:", *last_lines]))
