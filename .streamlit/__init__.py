"""Ships config.toml inside the package, as lvqviz.config."""
