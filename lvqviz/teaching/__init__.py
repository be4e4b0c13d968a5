"""Lessons, practice questions, worksheets, typed exercises and homework."""
