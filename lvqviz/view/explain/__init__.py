"""Sentences and typeset maths."""
