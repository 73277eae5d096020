"""Labelling: which cells belong together."""
