"""From an Experiment to its Run, and what is measured on it. Start at `trained.train_experiment`."""
