"""The system calls that a program may make, compiled by libseccomp. All others fail."""

import ctypes
import errno
import os
from collections.abc import Iterator

# Left out on purpose: new processes, signals, sockets, kernel objects that outlive a process, and what
# Landlock does not govern (a file's mode, owner, times and attributes).
_ALWAYS = """
    read readv pread64 write writev pwrite64 lseek close close_range dup dup2 dup3 pipe pipe2 fsync fdatasync
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64 getcwd chdir
    fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 ftruncate umask
    brk munmap mremap mprotect madvise futex set_robust_list set_tid_address rseq exit exit_group
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall alarm setitimer pause
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait getsockname sendto recvfrom
    nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times getrusage getrandom
    getpid getppid gettid getuid geteuid getgid getegid getrlimit uname sysinfo sched_getaffinity
"""
_ALLOW, _FAIL = 0x7FFF0000, 0x00050000
_MASKED_EQUAL = 7
_OPTIMIZE, _AS_TREE = 8, 2
_WHOLE = 2**64 - 1
_CLONE_THREAD, _MAP_PRIVATE = 0x10000, 2
_DESCRIPTOR_COMMANDS = (0, 1, 2, 3, 4, 1030)  # of fcntl: duplicate, and get or set flags
_DESCRIPTOR_REQUESTS = (0x5421, 0x5450, 0x5451)  # of ioctl: set the same flags


class _Comparison(ctypes.Structure):
    _fields_ = (
        ("argument", ctypes.c_uint),
        ("operator", ctypes.c_int),
        ("mask", ctypes.c_uint64),
        ("value", ctypes.c_uint64),
    )


def _rules() -> Iterator[tuple[str, int, list[tuple[int, int, int]]]]:
    """A call, its outcome, and conditions of the form `arguments[index] & mask == value`."""
    for name in _ALWAYS.split():
        yield name, _ALLOW, []
    yield "mmap", _ALLOW, [(3, 0xF, _MAP_PRIVATE)]  # shared memory outlasts its mapping, and so the limit
    yield "clone", _ALLOW, [(0, _CLONE_THREAD, _CLONE_THREAD)]
    yield "clone3", _FAIL | errno.ENOSYS, []  # its flags cannot be inspected; the C library then uses clone
    for request in _DESCRIPTOR_REQUESTS:
        yield "ioctl", _ALLOW, [(1, _WHOLE, request)]
    yield "prlimit64", _ALLOW, [(0, _WHOLE, 0), (2, _WHOLE, 0)]  # reading its own limits
    yield "socketpair", _ALLOW, [(0, _WHOLE, 1), (1, 0xF, 1)]  # a Unix stream to itself, for asyncio
    for command in _DESCRIPTOR_COMMANDS:
        yield "fcntl", _ALLOW, [(1, _WHOLE, command)]
    # Before Linux 6.2, Landlock lets a file be truncated by opening it for reading.
    for name, flags in (("open", 1), ("openat", 2)):
        yield name, _ALLOW, [(flags, os.O_TRUNC, 0)]
        for mode in (os.O_WRONLY, os.O_RDWR):
            yield name, _ALLOW, [(flags, os.O_ACCMODE, mode)]


def compile_filter() -> bytes:
    library = ctypes.CDLL("libseccomp.so.2")
    library.seccomp_init.restype = ctypes.c_void_p
    context = ctypes.c_void_p(library.seccomp_init(_FAIL | errno.EPERM))
    # The kernel installs a tree in half the time of a list. Before 2.5, libseccomp declines and makes a list.
    library.seccomp_attr_set(context, _OPTIMIZE, _AS_TREE)
    for name, outcome, conditions in _rules():
        number = library.seccomp_syscall_resolve_name(name.encode())
        if number >= 0:  # not every architecture has every call
            each = [_Comparison(index, _MASKED_EQUAL, mask, value) for index, mask, value in conditions]
            tests = (_Comparison * len(each))(*each)
            _check(library.seccomp_rule_add_array(context, outcome, number, len(tests), tests))
    with os.fdopen(os.memfd_create("filter"), "rb") as file:
        _check(library.seccomp_export_bpf(context, file.fileno()))
        library.seccomp_release(context)
        file.seek(0)
        return file.read()


def _check(status: int) -> None:
    if status < 0:
        raise OSError(-status, f"libseccomp: {os.strerror(-status)}")
