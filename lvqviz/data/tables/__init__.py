"""Reading a user's table: bytes → Grid of text → Layout → Table of columns → Dataset."""

from lvqviz.data.tables.decoding import ENCODINGS
from lvqviz.data.tables.loading import load_dataset, read_table
from lvqviz.data.tables.proposal import Columns
from lvqviz.data.tables.table import Table

__all__ = ["ENCODINGS", "Columns", "Table", "load_dataset", "read_table"]
