"""Small runs at ordinary, tiny, huge and offset scale, rich in ties and coincident points."""

from hypothesis import strategies as st

from lvqviz.core.schedules import SCHEDULES
from lvqviz.link.edits import Typed
from lvqviz.stage.run_stage import RunStage
from tests.runs.helpers import trained

SCALES = [(1, 0), (1, 0), (0.1, 0), (1e-9, 0), (3e-30, 0), (1e4, 0), (7e11, 0), (1e40, 0), (1, 1e6), (0.01, -3e4)]

shares = st.sampled_from([0.3, 0.5, 0.1, 0.25, 0.28, 0, 1]) | st.integers(1, 10**9).map(lambda n: n / 1_000_000_007)
whole = st.integers(-3, 3)
ragged = st.integers(-3000, 3000).map(lambda n: n / 997)


@st.composite
def small_runs(draw, variant, names=("A", "B", "C"), scales=SCALES, dimensions=2):
    scale, offset = draw(st.sampled_from(scales))
    coordinate = draw(st.sampled_from([whole, ragged, whole | ragged])).map(lambda value: offset + scale * value)

    def placed(labels):
        return tuple((*(draw(coordinate) for _ in range(dimensions)), label) for label in labels)

    labels = st.lists(st.integers(0, 2), min_size=2, max_size=3)
    link = (
        f"dataset=typed&variant={variant}&alpha={draw(shares)}&window={draw(shares)}&epsilon={draw(shares)}"
        f"&beta={draw(st.sampled_from([0, 2, 20]))}&metric_rate={draw(shares)}"
        f"&schedule={draw(st.sampled_from(list(SCHEDULES)))}"
        f"&epochs={draw(st.integers(1, 2))}&decay={draw(shares)}"
    )
    return RunStage(trained(link, Typed(names, placed(draw(labels)), placed([0, 1, 2, *draw(labels)]))))


def one_step(variant, prototypes, sample, link=""):
    """The stage of a single (x, y, class) sample."""
    return RunStage(trained(f"dataset=typed&variant={variant}&{link}", Typed(("A", "B"), (sample,), tuple(prototypes))))
