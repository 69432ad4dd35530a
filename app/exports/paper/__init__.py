"""A result as one report to keep and send, whichever way it came in."""
