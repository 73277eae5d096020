"""Grade a class: find the submissions, check them in isolation, and write the scores and the feedback."""
