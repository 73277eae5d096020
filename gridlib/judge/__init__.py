"""Try a program, shrink a failure and name the mistake. Reports are plain data."""
