"""Record plain Python as a trace of what each line does to the grid, the marks and the queue."""

from gridlib.tracing.difference import Difference, first_difference
from gridlib.tracing.recording import can_replay, check_size, record
from gridlib.tracing.trace import Trace

__all__ = ["Difference", "Trace", "can_replay", "check_size", "first_difference", "record"]
