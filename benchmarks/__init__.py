"""The benchmark: `python -m benchmarks`. Each section is a module that defines `tables()`."""
