"""Writes the site: a folder for each page, and one for the files that they all load."""

import hashlib
import re
import shutil
from base64 import b64encode
from collections.abc import Iterable, Iterator
from importlib.metadata import distribution
from pathlib import Path
from string import Template

import msgspec

from lvqviz.explain.markup import join, tag
from lvqviz.exports.assets import WEB, styles
from lvqviz.pages.controls import app_link
from lvqviz.pages.paths import NAVIGATION, PAGES, WITH_SETTINGS
from lvqviz.site.first_views import first_views
from lvqviz.site.runtime import ExportError, basic_plotly_path, licences, runtime_files

WORKSHEET = "lvq/worksheet"
# Every page that an export writes has this line, so the next export knows which it may replace.
SIGNATURE = '<meta name="generator" content="lvqviz">'
FILES_FOLDER = re.compile("files-[0-9a-f]{12}")


def export_site(folder: Path, lessons: Path | None = None) -> None:
    """Replaces an earlier export in `folder`, and leaves all else there alone. Raises ExportError."""
    pages = {name: folder / name / "index.html" for name in (*PAGES, WORKSHEET)}
    try:
        _check_free(pages.values())
        views, listed = first_views(lessons)
        contents = dict(sorted([*views.items(), *_files(lessons)]))
        # A browser never mixes cached files with those of a later export, since their folders differ.
        digest = hashlib.sha256(b"".join(name.encode() + content for name, content in contents.items()))
        files = f"lvq/files-{digest.hexdigest()[:12]}"
        for name, content in contents.items():
            _write(folder / files / name, content)
        for name, path in pages.items():
            _write(path, _page(name, files, listed).encode())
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


def _files(lessons: Path | None) -> Iterator[tuple[str, bytes]]:
    yield from ((f"python/{name}", content) for name, content in runtime_files(lessons).items())
    yield from ((f"licences/{name}", text) for name, text in licences())
    for path in (*WEB.rglob("*.js"), *WEB.rglob("*.css")):
        yield f"web/{path.relative_to(WEB).as_posix()}", path.read_bytes()
    yield "styles.css", styles("all.css", "standalone.css", "site.css").encode()
    yield "plotly.js", basic_plotly_path().read_bytes()
    # The pages are laid out for the font that Streamlit brings. Without it they fall back on the system's.
    for file in distribution("streamlit").files or ():
        if font := re.match(r"SourceSansVF-(\w+).*woff2$", file.name):
            yield f"fonts/{font[1]}.woff2", file.read_binary()


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _page(name: str, files: str, listed: object) -> str:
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
        first_views=msgspec.json.encode(listed).decode(),
    )
