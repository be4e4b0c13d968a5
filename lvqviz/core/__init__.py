"""Rules, metrics, training, geometry and the classifier. Only the last and the k-means start need more than NumPy."""
