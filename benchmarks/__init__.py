"""Measurements, each beside its baseline. Run one with `scripts/bench NAME`."""
