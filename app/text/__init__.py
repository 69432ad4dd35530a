"""What one typed or saved text means: a number, a label or a heading."""
