"""Grade a class: find the submissions, check them in isolation, and write the scores and the feedback."""


class GradingError(ValueError):
    """The download or the options cannot be used. The message says why."""
