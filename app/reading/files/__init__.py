"""Files of predictions. Import on first use: polars and NumPy are slow to load."""
