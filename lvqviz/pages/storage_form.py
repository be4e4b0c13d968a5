"""Opening a file, and the controls for what the visitor's browser keeps."""

from lvqviz import limits
from lvqviz.data.catalogue import SOURCES
from lvqviz.explain.markup import Html, button, tag
from lvqviz.pages.fields import Group
from lvqviz.pages.page import Request


def forget_button() -> Html:
    """The browser does the forgetting, so it works with the server down."""
    return button("Forget my files and answers", kind="lvq-plain", data_forget=True)


def file_group(request: Request) -> Group:
    if not request.reads_tables:
        lack = "This copy of lvqviz runs in your browser, so it opens no tables and has no k-means start."
        about = f"An experiment saved from the Share menu. {lack}"
    else:
        about = f"{SOURCES['upload'].about} Up to {limits.UPLOAD_BYTES // 2**20} MB."
    chooser = tag("label.lvq-upload", about, tag("input", type="file", data_file=True))
    return Group("Open a file", [chooser, *_keeping(request), forget_button()])


def _keeping(request: Request) -> list[Html]:
    """What happens to the files that are open, and the choice to keep them."""
    lasts = {file.lasts for file in request.files}
    if not lasts:
        return []
    if "page" in lasts:
        return [tag("p.lvq-caption", "This browser could not store your file, so a link may ask for it again.")]
    keep = tag("input", type="checkbox", data_keep=True, checked="days" in lasts)
    about = "Anyone who uses this browser can open them." if "days" in lasts else "They go when the browser closes."
    return [tag("label.lvq-switch", keep, f"Keep my files for {limits.FILE_DAYS} days"), tag("p.lvq-caption", about)]
