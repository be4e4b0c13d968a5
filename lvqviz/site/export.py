"""Writes the site: a folder for each page, and one for the files that they all load."""

import hashlib
import re
import shutil
from base64 import b64encode
from collections.abc import Iterable
from importlib.metadata import distribution
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

import msgspec

from lvqviz.explain.markup import join, tag
from lvqviz.exports.assets import WEB, styles
from lvqviz.pages.controls import app_link
from lvqviz.pages.paths import NAVIGATION, PAGES, WITH_SETTINGS
from lvqviz.site.first_views import write_first_views
from lvqviz.site.runtime import ExportError, basic_plotly_path, licences, write_runtime

WORKSHEET = "lvq/worksheet"
# Every page that an export writes has this line, so the next export knows which it may replace.
SIGNATURE = '<meta name="generator" content="lvqviz">'
FILES_FOLDER = re.compile("files-[0-9a-f]{12}")


def export_site(folder: Path, lessons: Path | None = None) -> None:
    """Replaces an earlier export in `folder`, and leaves all else there alone. Raises ExportError."""
    pages = {name: folder / name / "index.html" for name in (*PAGES, WORKSHEET)}
    try:
        _check_free(pages.values())
        with TemporaryDirectory() as scratch:
            first_views = write_first_views(Path(scratch, "views"), lessons)
            _write_files(Path(scratch), lessons)
            contents = _read_all(Path(scratch))
        # A browser never mixes cached files with those of a later export, since their folders differ.
        digest = hashlib.sha256(b"".join(name.encode() + content for name, content in contents.items()))
        files = f"lvq/files-{digest.hexdigest()[:12]}"
        for name, content in contents.items():
            _write(folder / files / name, content)
        for name, path in pages.items():
            _write(path, _page(name, files, first_views).encode())
        for earlier in (folder / "lvq").iterdir():
            if FILES_FOLDER.fullmatch(earlier.name) and earlier != folder / files:
                shutil.rmtree(earlier)
    except OSError as error:
        raise ExportError(f"cannot export the site: {error.filename or folder}: {error.strerror}.") from None


def _check_free(pages: Iterable[Path]) -> None:
    for page in pages:
        if page.exists() and SIGNATURE.encode() not in page.read_bytes():
            raise ExportError(f"The site would overwrite {page}, which is not lvqviz's. Choose another folder.")
        for parent in page.parents:
            if parent.is_file():
                raise ExportError(f"The site needs a folder where the file {parent} is. Choose another folder.")


def _write_files(folder: Path, lessons: Path | None) -> None:
    write_runtime(folder / "python", lessons)
    for path in (*WEB.rglob("*.js"), *WEB.rglob("*.css")):
        _write(folder / "web" / path.relative_to(WEB), path.read_bytes())
    _write(folder / "styles.css", styles("all.css", "standalone.css", "site.css").encode())
    _write(folder / "plotly.js", basic_plotly_path().read_bytes())
    # The pages are laid out for the font that Streamlit brings. Without it they fall back on the system's.
    for file in distribution("streamlit").files or ():
        if font := re.match(r"SourceSansVF-(\w+).*woff2$", file.name):
            _write(folder / "fonts" / f"{font[1]}.woff2", file.read_binary())
    for name, text in licences():
        _write(folder / "licences" / name, text)


def _write(path: Path, content: bytes) -> None:
    """Copying would also take along the private permissions of a temporary folder."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _read_all(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _page(name: str, files: str, first_views: object) -> str:
    root = "../" * len(Path(name).parts) or "./"
    # Without these the browser would learn of the modules one level of imports at a time.
    modules = (path.relative_to(WEB).as_posix() for path in sorted(WEB.rglob("*.js")) if path.parent.name != "hosts")
    return Template((WEB / "hosts" / "site.html").read_text(encoding="utf-8")).substitute(
        signature=SIGNATURE,
        name=name,
        root=root,
        files=root + files,
        icon=b64encode((WEB / "icon.svg").read_bytes()).decode(),
        logo=b64encode((WEB / "logo.svg").read_bytes()).decode(),
        preloads=join(tag("link", rel="modulepreload", href=f"{root}{files}/web/{module}") for module in modules),
        navigation=join(
            app_link(title, f"{page}?", data_page=page, aria_current=page == name and "page")
            for page, title in NAVIGATION.items()
        ),
        has_settings=str(name in WITH_SETTINGS).lower(),
        first_views=msgspec.json.encode(first_views).decode(),
    )
