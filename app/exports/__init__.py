"""Results as documents to take away."""
