"""A run as text to take away: two CSV tables and a few lines of Python."""

from lvqviz.explain.notation import Notation
from lvqviz.explain.sentences import VERBS
from lvqviz.exports.csv_text import csv_text
from lvqviz.runs.opening import Inputs
from lvqviz.runs.trained import Trained


def prototypes_csv(trained: Trained, t: int) -> str:
    points, notation = trained.points, Notation.of(trained)
    features = points.data.feature_names
    scaled = trained.experiment.settings.scaled_how
    rows: list[list[object]] = [["step", "prototype", "class", *features]]
    rows[0] += [f"{name} ({scaled})" for name in features if scaled]
    for name, (label, _), place in zip(notation.names, notation.members, trained.run.prototypes_at(t), strict=True):
        original = (place * points.scale + points.offset).tolist()
        rows.append([t, name, notation.class_names[label], *original, *(place.tolist() if scaled else [])])
    return csv_text(rows)


def steps_csv(trained: Trained) -> str:
    """Coordinates and distances are as on the stage, so squared in GLVQ. What a variant lacks is left blank."""
    notation, metric = Notation.of(trained), trained.run.model_at(0).metric
    names, axes = notation.names, [f"x{number}" for number in range(1, trained.points.dimensions + 1)]
    of_move = ["move", "rate", *(f"new_{axis}" for axis in axes)]
    heading = ["t", "point", *axes, "class", "j", "d_j", "k", "d_k", "ratio", "in_window", "mu", "branch", "alpha_t"]
    rows: list[list[object]] = [[*heading, *(f"{role}_{name}" for role in "jk" for name in of_move)]]
    blank = [None] * len(of_move)
    for step in trained.run:
        moves = {move.prototype: [VERBS[move.sign], move.rate, *move.after.tolist()] for move in step.moves}
        d_j, d_k = (d and metric.as_used(d) for d in (step.d_j, step.d_k))
        name, number = trained.sample_name(step.sample)
        rows.append(
            [
                *(step.t, name or number, *step.x.tolist()),
                notation.class_names[trained.run.y[step.sample]],
                *(names[step.j], d_j, None if step.k is None else names[step.k], d_k),
                *(step.ratio, step.in_window, step.gradient and step.gradient.mu, step.branch, step.alpha),
                *(cell for index in (step.j, step.k) for cell in moves.get(-1 if index is None else index, blank)),
            ]
        )
    return csv_text(rows)


def python_script(trained: Trained, t: int) -> str:
    experiment, inputs = trained.experiment, Inputs.of(trained.training)
    settings = experiment.settings
    source, remark = f'"{experiment.query}"', ""
    if settings.source.is_upload:
        source = f'"experiment.json", check="{inputs.checksum}"'
        remark = "# The file is this run's “Saved experiment”, from the Share menu.\n"
    options = [f'rule="{inputs.rule}"'] if inputs.rule else []
    options += [f"{name}={getattr(inputs, name)!r}" for name in trained.rule.parameters]
    if inputs.tolerance:
        options.append(f"tolerance={inputs.tolerance}, epoch_length={inputs.epoch_length}")
    if inputs.placements:
        options.append("placements=given.placements")
    return (
        "import lvqviz\n\n"
        f"{remark}given = lvqviz.load_experiment({source})\n"
        "run = lvqviz.train(\n"
        f'    given.X, given.y, given.prototypes, given.labels, variant="{inputs.variant}",\n'
        f"    {', '.join(['order=given.order', 'alpha=given.alpha', *options])},\n"
        ")\n"
        f"print(run.prototypes_at({t}))\n"
    )
