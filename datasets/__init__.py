"""Ships these files inside the package, as lvqviz.datasets."""
