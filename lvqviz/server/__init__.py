"""The served app: the Streamlit script and sidebar, HTTP routes, worker processes and the `lvqviz` command."""
