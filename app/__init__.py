"""A web calculator for the Matthews correlation coefficient."""

__version__ = "1.0.0"
