"""Pictures, widgets, and the wording of results."""
