"""Run a program on one input after another."""
