"""The grid type, neighbours, reading and writing."""
