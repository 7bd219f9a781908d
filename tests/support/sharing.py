"""What many tests would each make anew is made once in a process: our own suites, and sandbox workers."""

import os
from contextlib import ExitStack, closing, contextmanager
from functools import cache

import pytest

from biogasbench.sandbox import choosing
from biogasbench.sandbox.protocol import SandboxError
from biogasbench.tasks.suites import loading
from biogasbench.tasks.suites.catalog import SUITES


def read_our_suites_once():
    """Any other task file is read each time, since tests change theirs."""
    read, ours = loading._read, {file for suite in SUITES.values() for file in suite.files}
    once = cache(read)
    loading._read = lambda path, **options: list(once(path)) if path in ours else read(path, **options)


class Borrowed:
    """A real sandbox that stays warm for the next test. Each build has a new process anyway."""

    def __init__(self, sandbox):
        self._sandbox, self.kind, self.library = sandbox, sandbox.kind, sandbox.library

    def build(self, code):
        if (sandbox := self._sandbox) is None:
            raise SandboxError("the sandbox is closed")
        return sandbox.build(code)

    def close(self):
        self._sandbox = None


@contextmanager
def lender():
    """Gives a block within which every sandbox without a container is borrowed."""
    open_process, warm = choosing._open_process, {}

    def borrow(kind, library, timeout, programs):
        key = os.getpid(), kind, library.name, timeout
        if key not in warm:
            warm[key] = stack.enter_context(closing(open_process(kind, library, timeout, programs)))
        return Borrowed(warm[key])

    @contextmanager
    def lending():
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(choosing, "_open_process", borrow)
            yield

    with ExitStack() as stack:
        yield lending
