"""Results and problems as worked steps, sentences and formatted numbers."""
