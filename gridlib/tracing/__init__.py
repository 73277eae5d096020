"""Record plain Python as a trace of changes."""
