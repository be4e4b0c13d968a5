"""The reader of users' tables: CSV and other text, Excel and ARFF.

A file's bytes become a Grid of text, which is trimmed to its data and split into the columns of a Table.
The Table proposes features and a class, and turns a choice of them into a Dataset.
"""

from lvqviz.data.tables.loading import load_dataset, read_table
from lvqviz.data.tables.table import Columns, Table
from lvqviz.data.tables.text import ENCODINGS

__all__ = ["ENCODINGS", "Columns", "Table", "load_dataset", "read_table"]
