"""What the playground and the Compare page share: an Experiment whose data and settings the user chooses."""

from collections.abc import Iterator
from dataclasses import replace

from lvqviz.data.dataset import DataError
from lvqviz.link.actions import Action, Open, Set
from lvqviz.link.attachment import Opened
from lvqviz.link.experiment import Experiment, parameters, read_experiment
from lvqviz.link.position import read_position
from lvqviz.link.settings import SETTINGS, Settings, settings_in
from lvqviz.pages.page import Change
from lvqviz.pages.run_page import RunPage, has_same_plane
from lvqviz.pages.settings_form import BLOCKS_PREFIX, FILE_PREFIX
from lvqviz.runs.opening import with_table

# A zoom, a point to classify and a tool's class all belong to one set of points.
ON_OTHER_POINTS = dict.fromkeys(("view", "point", "text", "selected", "effects", "brush"))


class ExperimentPage(RunPage):
    def query_with(self, experiment: Experiment) -> str:
        """This page's query, with another experiment in place of its first."""
        return experiment.query

    def apply(self, action: Action) -> Change:
        experiment, settings = self.experiments[0], self.experiments[0].settings
        match action:
            case Open(file, is_new):
                return self._open(self.request.computing.opened(file), restores_saved=not is_new)
            case Set("dataset", value) if value.startswith(FILE_PREFIX):
                return self._open(self._listed_file(value.removeprefix(FILE_PREFIX)), restores_saved=False)
            case Set("dataset", value) if value != settings.dataset and (last := self.last(dataset=value)):
                return self._return_to(last)
            case Set("sheet", value) if value and (last := self.last(file=settings.file, sheet=value)):
                return self._return_to(last)
            case Set("label", value) if value.startswith(BLOCKS_PREFIX):
                return self.apply(Set("blocks", value.removeprefix(BLOCKS_PREFIX)))
            case Set("sheet" | "label" | "features" | "x" | "y" as name, value):
                settings = (settings.changed("blocks", 0) if name == "label" else settings).entered(name, value)
                upload = self.request.computing.attachment(experiment)
                return self._change_to(upload.after_choosing(name, settings) if upload else settings)
            case Set(name, value) if name in SETTINGS:
                return self._change_to(settings.entered(name, value))
        return super().apply(action)

    def moved_to(self, experiment: Experiment, **position: object) -> Change:
        """The link to another experiment, with as much of the position as still means the same there."""
        before, after = self.experiments[0].settings, experiment.settings
        changes: dict[str, object] = {}
        if not has_same_plane(before, after):
            changes |= {"view": None} if after.basis == before.basis else ON_OTHER_POINTS
        if (after.dataset, after.file) != (before.dataset, before.file):
            # The user's own data comes back at the step where it was left.
            steps = (read_position(link, []).step for it, link in self._recent() if it.settings.basis == after.basis)
            changes |= {"step": next(steps, 0) if after.source.is_own else 0, "tool": None, "preview": None}
        return self.linked(self.query_with(experiment), **(changes | position))

    def last(self, **wanted: str) -> Experiment | None:
        """The latest of this tab's earlier experiments whose settings have these values."""
        earlier = (experiment for experiment, _ in self._recent())
        return next((it for it in earlier if all(getattr(it.settings, name) == wanted[name] for name in wanted)), None)

    def _recent(self) -> Iterator[tuple[Experiment, dict[str, str]]]:
        """The user's own data is made in the playground, so another page looks there for it first."""
        for address in sorted(self.request.recent, key=lambda address: address.startswith(f"{self.name}?")):
            experiment = read_experiment(link := parameters(address), [])
            if address.startswith(f"{self.name}?") or experiment.settings.source.is_own:
                yield experiment, link

    def _change_to(self, settings: Settings, **position: object) -> Change:
        """Points that this tab has left before come back with their edits."""
        before = self.experiments[0]
        same_points = before if settings.basis == before.settings.basis else self.last(basis=settings.basis)
        edits = same_points.edits if same_points else ()
        change = self.moved_to(Experiment(settings, edits), **position)
        lost = "The edits were made on other data. Undo, or going back to that data, brings them back."
        return change._replace(notes=[lost]) if before.edits and not edits else change

    def _return_to(self, last: Experiment) -> Change:
        """`last` as it was left, with the rule that the user has chosen since. A dataset's own rule stays as it is."""
        current = self.experiments[0].settings
        if last.settings.source.is_typed or current.source.is_typed:
            return self.moved_to(last)
        own = {*last.settings.source.defaults, *current.source.defaults}
        rule = {name: getattr(current, name) for name in settings_in("rule", "schedule") if name not in own}
        return self.moved_to(Experiment(replace(last.settings, **rule), last.edits))

    def _listed_file(self, fingerprint: str) -> Opened:
        for file in self.request.files:
            if file.fingerprint == fingerprint:
                return self.request.computing.opened(file)
        if (start := self.request.start) and start.experiment.settings.file == fingerprint:
            return start
        raise DataError("This browser no longer has that file. Open it again.")

    def _open(self, opened: Opened, restores_saved: bool) -> Change:
        """A file that this tab has worked on comes back with that work, unless a saved experiment is opened anew."""
        (experiment, attachment, step), current = opened, self.experiments[0].settings
        if attachment and not (attachment.saved and restores_saved):
            if current.file == attachment.fingerprint:
                return self.linked(self.query)
            if last := self.last(file=attachment.fingerprint):
                return self.moved_to(last) if attachment.saved else self._return_to(last)
        if attachment and not attachment.saved:
            # A second table starts from an upload's defaults, and not from what suited the first.
            fresh = replace(current, dataset=Settings.dataset, file="") if current.source.is_upload else current
            return self._change_to(with_table(fresh, attachment), preview=True)
        return self.moved_to(experiment, step=step, **ON_OTHER_POINTS)
