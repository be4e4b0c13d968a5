"""Links to runs of every kind, drawn from a seed."""

import random
from urllib.parse import urlencode

from lvqviz.core.variants import PRESETS, VARIANTS


def varied_link(seed):
    choose = random.Random(seed).choice
    generated = ["moons", "gaussians", "blobs", "circles", "xor", "spirals", "stretched", "clouds"]
    link = {
        "dataset": choose([*generated, *generated, "iris", "wine", "hand", "texts"]),
        "variant": choose([*VARIANTS, *PRESETS, *["lvq1", "lvq2", "lvq3"] * 4]),
        "alpha": choose([0.002, 0.03, 0.1, 0.1, 0.3, 0.7]),
        "window": choose([0.01, 0.2, 0.3, 0.3, 0.7]),
        "epsilon": choose([0, 0.1, 0.3, 0.6]),
        "schedule": choose(["constant", "linear", "linear", "inverse", "epoch-factor"]),
        "seed": seed,
    }
    if link["dataset"] != "hand":
        link["prototypes"], link["steps"] = choose([1, 1, 2, 3, 6]), choose([60, 600, 2000])
        link["start"], link["points"] = choose(["samples", "samples", "random", "first"]), choose([60, 160])
    return urlencode(link)
