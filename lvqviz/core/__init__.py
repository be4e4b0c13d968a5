"""The rules, training and geometry. Only the classifier and the k-means start need more than NumPy."""
