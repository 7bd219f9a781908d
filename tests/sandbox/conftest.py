import contextlib

import pytest

from biogasbench.sandbox.choosing import open_sandbox, why_unavailable


@pytest.fixture(scope="session")
def need():
    """Skips the test, saying why, unless this kind of sandbox can be had."""
    reasons = {kind: why_unavailable(kind) for kind in ("docker", "local")}

    def check(kind):
        if reasons.get(kind):
            pytest.skip(f"sandbox {kind}: {reasons[kind]}")

    return check


@pytest.fixture
def opened(need):
    """Opens sandboxes that are closed after the test."""
    with contextlib.ExitStack() as stack:

        def open_one(kind, **options):
            need(kind)
            return stack.enter_context(contextlib.closing(open_sandbox(kind, **options)))

        yield open_one
