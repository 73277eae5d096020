"""What a teacher or an author runs: grading, handouts, the site, and tidying and translating lessons."""
