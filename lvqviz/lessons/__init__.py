"""Lessons, practice questions and worksheets."""
