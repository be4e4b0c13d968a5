"""What a link or a saved file says: settings, edits, position and actions, as values and as text. Nothing trains."""
