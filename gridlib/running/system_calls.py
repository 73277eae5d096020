"""The system calls that an isolated program may not make."""

import ctypes
import errno
import os
import tempfile
from functools import cache

from gridlib.language import _
from gridlib.running.sandbox import IsolationError

# Each system call that is refused, perhaps only when (argument number, mask, value) fits.
_REFUSED: list[tuple[str, tuple[int, int, int] | None]] = [
    # The user's keys, such as Kerberos tickets, and the sandbox's own first process.
    *((name, None) for name in ("keyctl", "add_key", "request_key", "ptrace", "process_vm_writev")),
    # A new user namespace could mount a file system of any size. The flags of clone3 cannot be seen.
    *((name, None) for name in ("unshare", "clone3")),
    ("clone", (0, 0x10000000, 0x10000000)),
    # Memory that belongs to no process, and so would not be counted. 0x21 is shared and anonymous.
    *((name, None) for name in ("memfd_create", "memfd_secret", "shmget", "msgget", "semget")),
    ("mmap", (3, 0x21, 0x21)),
    # Disk space beyond the end of a file, which the limit on its size would not count.
    *((name, None) for name in ("fallocate", "io_uring_setup")),
    ("ioctl", (1, 0xFF00, ord("X") << 8)),
]
_ALLOW, _ERRNO, _MASKED_EQUAL = 0x7FFF0000, 0x00050000, 7  # from seccomp.h


@cache
def system_call_rules() -> bytes:
    """A seccomp filter, compiled by libseccomp. A refused call fails as if this Linux did not have it."""
    try:
        library = ctypes.CDLL("libseccomp.so.2")
    except OSError:
        raise IsolationError(_("{name} is not installed").format(name="libseccomp")) from None
    library.seccomp_init.restype = ctypes.c_void_p
    rules = ctypes.c_void_p(library.seccomp_init(_ALLOW))
    faults = []
    for name, condition in _REFUSED:
        number = library.seccomp_syscall_resolve_name(name.encode())
        tests = [_Comparison(condition[0], _MASKED_EQUAL, *condition[1:])] if condition else []
        if number != -1:  # The call is newer than this libseccomp.
            array = (_Comparison * len(tests))(*tests)
            faults.append(
                library.seccomp_rule_add_array(rules, _ERRNO | errno.ENOSYS, number, len(tests), array)
            )
    with tempfile.TemporaryFile() as file:
        faults.append(library.seccomp_export_bpf(rules, file.fileno()))
        library.seccomp_release(rules)
        if any(faults):
            raise IsolationError(f"libseccomp: {os.strerror(-min(faults))}")
        file.seek(0)
        return file.read()


class _Comparison(ctypes.Structure):
    _fields_ = (
        ("argument", ctypes.c_uint),
        ("operator", ctypes.c_int),
        ("mask", ctypes.c_uint64),
        ("value", ctypes.c_uint64),
    )
