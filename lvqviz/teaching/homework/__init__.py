"""The worked solution of an exercise, and finding where a student went wrong."""
