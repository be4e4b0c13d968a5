"""An Experiment is an immutable value that determines a Run: its settings, its edits and its links."""
