"""The part of the workbench that runs in the browser's worker. It starts at `session.py`."""
