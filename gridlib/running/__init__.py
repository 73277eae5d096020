"""The one way to run a learner's code: in a child process, in a scratch folder, within limits."""

from gridlib.running.outcome import Failure, Limits, Outcome
from gridlib.running.programs import Command, Function, Program, ProgramError, Script
from gridlib.running.runner import Observer, Runner

__all__ = [
    "Command",
    "Failure",
    "Function",
    "Limits",
    "Observer",
    "Outcome",
    "Program",
    "ProgramError",
    "Runner",
    "Script",
]
