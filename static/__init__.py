"""Static files, packaged so that `importlib.resources` finds them."""
