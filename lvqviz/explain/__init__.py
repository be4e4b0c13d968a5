"""Sentences and typeset maths, and the one way in which HTML is written. Start at `explainer.py`."""
