"""The rules, training and geometry. NumPy and scikit-learn only."""
