"""Reads vectors that were typed or pasted. `entries` splits the text, and `rows` says what its words mean."""
