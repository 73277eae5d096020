"""The words that Python and the system put in the command's output, and have only in English."""

import argparse
import errno

from gridlib.language import N_, _

# These are listed so that Babel finds them. They must read exactly as they do in argparse.
_ARGPARSE = (
    # Translators: This must be 7 characters long, since argparse cuts that many off again.
    N_("usage: "),
    N_("positional arguments"),
    N_("options"),
    N_("show this help message and exit"),
    N_("%(prog)s: error: %(message)s\n"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("the following arguments are required: %s"),
    N_("unrecognized arguments: %s"),
    N_("expected one argument"),
    N_("expected at least one argument"),
    N_("not allowed with argument %s"),
    N_("invalid %(type)s value: %(value)r"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
)
_FILE_ERRORS = {
    errno.ENOENT: N_("No such file or directory"),
    errno.EACCES: N_("Permission denied"),
    errno.EISDIR: N_("Is a directory"),
    errno.ENOTDIR: N_("Not a directory"),
    errno.EEXIST: N_("File exists"),
    errno.ENOSPC: N_("No space left on device"),
}


def translate_argparse() -> None:
    """argparse looks its words up in gettext's global catalogue, which needs compiled files on disk."""
    vars(argparse)["_"] = lambda words: _(words) if words in _ARGPARSE else words


def file_error(error: OSError) -> str:
    """The file's name, and what is wrong with it."""
    if not error.filename:
        return str(error)
    cause = _(_FILE_ERRORS[error.errno]) if error.errno in _FILE_ERRORS else error.strerror
    return f"{error.filename}: {cause}"
