"""The runner that suits this Python: child processes on a computer, or the one interpreter of a browser."""

import sys

if sys.platform == "emscripten":
    from gridlib.running.browser import BrowserRunner as DefaultRunner
else:
    from gridlib.running.local import LocalRunner as DefaultRunner

__all__ = ["DefaultRunner"]
