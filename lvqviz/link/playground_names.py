"""The names that a playground link may hold, so that a misspelt one does not pass unseen."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from lvqviz.data.dataset import DataError
from lvqviz.data.wording import quoted
from lvqviz.link.experiment import parameters
from lvqviz.link.position import POSITION_NAMES
from lvqviz.link.settings import SETTINGS
from lvqviz.link.versions import EARLIER_NAMES

EMBEDDING = ("embed", "embed_options")  # Streamlit reads these.
PLAYGROUND_PARAMETERS = {"v", "edits", "threshold", "rule", *EMBEDDING, *SETTINGS, *EARLIER_NAMES, *POSITION_NAMES}
OTHER_PAGE = re.compile(r"([^?]*[^/?]/|/)?(compare|lessons|practice|window|worksheet)(/|/index\.html)?(\?|$)")


def playground_parameters(link: str) -> dict[str, str]:
    """Of a whole link, or of its query alone. Raises DataError for another page's link or an unknown name."""
    link, advice = link.strip().partition("#")[0], "Use a link from the playground's Share menu."
    texts = parameters(link) if "?" in link or "=" in link else {}
    if unknown := [name for name in texts if name not in PLAYGROUND_PARAMETERS]:
        raise DataError(f"{quoted(unknown[0])} is not a setting. {advice}")
    if OTHER_PAGE.match(link):
        raise DataError(f"That is a link to another page. {advice}")
    return texts


def misspellings(names: Iterable[str], known: Iterable[str] = ()) -> list[str]:
    """A note for each name that is nearly a setting's. Mail programs add names of their own, which need none."""
    unknown = [name for name in names if name not in {*PLAYGROUND_PARAMETERS, *known}][:10]
    nearly = ((name, get_close_matches(name.lower()[:40], SETTINGS, 1, 0.75)) for name in unknown)
    return [
        f"{quoted(name)} is not a setting, so it is ignored. Did you mean “{like[0]}”?" for name, like in nearly if like
    ]
