"""Where the points come from: generators, bundled files, and readers for tables and for typed text."""
