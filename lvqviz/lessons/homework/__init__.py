"""Checking homework: the worked solution, classifying a vector, and finding where a student went wrong."""
