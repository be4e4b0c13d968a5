"""A playground link that is written in a script or a lesson, where a mistake must not pass unseen."""

from urllib.parse import urlsplit

from lvqviz.data.dataset import DataError
from lvqviz.data.wording import quoted
from lvqviz.experiment.experiment import parameters
from lvqviz.experiment.position import POSITION_NAMES
from lvqviz.experiment.settings import OTHER_SPELLINGS, SETTINGS

PLAYGROUND_PARAMETERS = {"v", "edits", "embed", "embed_options", *SETTINGS, *OTHER_SPELLINGS, *POSITION_NAMES}
OTHER_PAGES = ("compare", "window", "lessons", "practice")


def playground_parameters(link: str) -> dict[str, str]:
    """Of a whole link, or of its query alone. Raises DataError for another page's link or an unknown name."""
    _, _, path, query, _ = urlsplit(link if "?" in link or "://" in link else f"?{link}")
    texts, advice = parameters(f"?{query}"), "Use a link from the playground's Share menu."
    if unknown := [name for name in texts if name not in PLAYGROUND_PARAMETERS]:
        raise DataError(f"{quoted(unknown[0])} is not a setting. {advice}")
    if path.rstrip("/").rpartition("/")[2] in OTHER_PAGES:
        raise DataError(f"This link is of another page. {advice}")
    return texts
