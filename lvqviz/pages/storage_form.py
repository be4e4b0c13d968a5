"""Opening a file, and the controls for what the visitor's browser keeps."""

from lvqviz import limits
from lvqviz.data.catalogue import SOURCES
from lvqviz.pages.fields import Group
from lvqviz.pages.page import Request
from lvqviz.view.markup import Html, button, tag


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
    kept = tag("p.lvq-caption", f"This browser keeps your files for {limits.FILE_DAYS} days.")
    return Group("Open a file", [chooser, *([kept, forget_button()] if request.files else [])])
