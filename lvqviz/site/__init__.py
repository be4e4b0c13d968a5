"""The static site: the same service, run by Pyodide in the visitor's browser."""
