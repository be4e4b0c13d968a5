"""One file for each page, the layout, and the controls that pages share. Start at `page.py`."""
