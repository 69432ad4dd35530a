"""Jinja templates, packaged so that `importlib.resources` finds them."""
