"""Smaller problems, one to a file: for exercises, homework and the mock test."""
