"""What the playground and the Compare page share: an Experiment whose data and settings the user chooses."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from msgspec import structs

from lvqviz.data.dataset import DataError
from lvqviz.experiment.actions import Action, Open, Set, returned_to, with_setting, with_settings
from lvqviz.experiment.experiment import Experiment, parameters, read_experiment
from lvqviz.experiment.kinds import as_text, entered
from lvqviz.experiment.loading import with_table
from lvqviz.experiment.position import Position, read_position
from lvqviz.experiment.saved import Opened
from lvqviz.experiment.settings import SETTINGS, THRESHOLD, Settings
from lvqviz.pages.page import Link, Page, cached_property
from lvqviz.pages.settings_form import BLOCKS_PREFIX, FILE_PREFIX
from lvqviz.view.stages import RunStage

OWN_DATA = ("typed", "drawn", "upload")
# A zoom, a point to classify and a tool's class all belong to one set of points.
PLANE_SETTINGS = ("standardise", "shadow", "x", "y")
ON_OTHER_POINTS = dict.fromkeys(("view", "point", "effects", "brush"))


class RunPage(Page):
    """A page that plays the runs of one Experiment or two."""

    experiments: Sequence[Experiment]

    @cached_property
    def stages(self) -> Sequence[RunStage]:
        return [self.request.computing.stage(experiment) for experiment in self.experiments]

    @cached_property
    def position(self) -> Position:
        position = super().position
        histories = [stage.scene.history for stage in self.stages if stage.scene.history]
        if not histories:
            return position
        phases = {phase for stage in self.stages for phase in stage.scene.phases}
        phase = position.phase and (position.phase if position.phase in phases else "nearest")
        point = position.point if len(position.point) == self.stages[0].result.points.dimensions else ()
        step = min(position.step, max(history.length for history in histories))
        return structs.replace(position, step=step, phase=phase, point=point)


class ExperimentPage(RunPage):
    def query_with(self, experiment: Experiment) -> str:
        """This page's query, with another experiment in place of its first."""
        return experiment.query

    def apply(self, action: Action) -> Link:
        experiment = self.experiments[0]
        match action:
            case Open(file, is_new):
                return self._open(self.request.computing.opened(file), restores_saved=not is_new)
            case Set("dataset", value) if value.startswith(FILE_PREFIX):
                return self._open(self._listed_file(value.removeprefix(FILE_PREFIX)), restores_saved=False)
            case Set("sheet", value) if last := self._last_on_sheet(value):
                return self.moved_to(returned_to(last, experiment.settings))
            case Set("label", value) if value.startswith(BLOCKS_PREFIX):
                return self.apply(Set("blocks", value.removeprefix(BLOCKS_PREFIX)))
            case Set("sheet" | "label" | "features" | "x" | "y" as name, value):
                settings = experiment.settings.changed("blocks", 0) if name == "label" else experiment.settings
                settings = settings.changed(name, checked(settings, name, value))
                attachment = self.request.computing.attachment(experiment)
                if attachment and not attachment.saved:
                    settings = attachment.after_choosing(name, settings)
                return self._changed_to(settings)
            case Set(name, value) if name in SETTINGS or name == "threshold":
                value = checked(experiment.settings, name, value)
                return self.moved_to(with_setting(experiment, name, value, self.earlier, self.request.notes))
        return super().apply(action)

    def moved_to(self, experiment: Experiment, **position: object) -> Link:
        """The link to another experiment, with as much of the position as still means the same there."""
        before, after = self.experiments[0].settings, experiment.settings
        changes: dict[str, object] = {}
        if after.basis != before.basis:
            changes |= ON_OTHER_POINTS
        elif not has_same_plane(before, after):
            changes["view"] = None
        if (after.dataset, after.file) != (before.dataset, before.file):
            # The user's own data comes back at the step where it was left.
            steps = (at.step for other, at in self._recent() if other.settings.basis == after.basis)
            changes |= {"step": next(steps, 0) if after.dataset in OWN_DATA else 0, "tool": None, "preview": None}
        return self.linked(self.query_with(experiment), **(changes | position))

    @cached_property
    def earlier(self) -> list[Experiment]:
        return [experiment for experiment, _ in self._recent()]

    def _recent(self) -> Iterator[tuple[Experiment, Position]]:
        """The user's own data is made in the playground, so another page takes it as it is there."""
        own = [parameters(it) for it in self.request.recent if it.startswith(f"{self.name}?")]
        others = [parameters(it) for it in self.request.recent if not it.startswith(f"{self.name}?")]
        for link in [*(link for link in others if link.get("dataset") in OWN_DATA), *own]:
            yield read_experiment(link, []), read_position(link, [])

    def _changed_to(self, settings: Settings, **position: object) -> Link:
        experiment = with_settings(self.experiments[0], settings, self.earlier, self.request.notes)
        return self.moved_to(experiment, **position)

    def _last_on_sheet(self, sheet: str) -> Experiment | None:
        wanted = self.experiments[0].settings.file, sheet
        return next((it for it in self.earlier if sheet and (it.settings.file, it.settings.sheet) == wanted), None)

    def _listed_file(self, fingerprint: str) -> Opened:
        for file in self.request.files:
            if file.fingerprint == fingerprint:
                return self.request.computing.opened(file)
        if (start := self.request.start) and start.experiment.settings.file == fingerprint:
            return start
        raise DataError("This browser no longer has that file. Open it again.")

    def _open(self, opened: Opened, restores_saved: bool) -> Link:
        """A file that this tab has worked on comes back with that work, unless a saved experiment is opened anew."""
        (experiment, attachment, step), current = opened, self.experiments[0].settings
        is_table = attachment is not None and not attachment.saved
        if attachment and (is_table or not restores_saved):
            if current.dataset == "upload" and current.file == attachment.fingerprint:
                return self.linked(self.query)
            for other in self.earlier:
                if other.settings.dataset == "upload" and other.settings.file == attachment.fingerprint:
                    return self.moved_to(returned_to(other, current) if is_table else other)
        if attachment and is_table:
            fresh = replace(current, dataset="moons", file="") if current.dataset == "upload" else current
            return self._changed_to(with_table(fresh, attachment), preview=True)
        return self.moved_to(experiment, step=step, **ON_OTHER_POINTS)


def has_same_plane(before: Settings, after: Settings) -> bool:
    """Whether a zoomed view still shows the same points."""
    return before.basis == after.basis and before.checksum(PLANE_SETTINGS) == after.checksum(PLANE_SETTINGS)


def checked(settings: Settings, name: str, text: str) -> str:
    """A setting's value as a link spells it. Raises DataError."""
    setting = THRESHOLD if name == "threshold" else SETTINGS[name]._replace(kind=settings.kind(name))
    return as_text(entered(setting.title, setting.kind, text))
