"""The table of labels: what becomes of each distinct text, and which are in doubt."""
