import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def render_cache(tmp_path_factory):
    """Not the user's own, and shared by all workers of one test run."""
    base = tmp_path_factory.getbasetemp()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(
            "BIOGASBENCH_CACHE", str((base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache")
        )
        yield


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """With BIOGASBENCH_NO_SKIPS, only a test that needs PyADM1ODE's own files may skip."""
    report = yield
    if report.skipped and os.environ.get("BIOGASBENCH_NO_SKIPS") and "PyADM1ODE" not in str(report.longrepr):
        report.outcome, report.longrepr = "failed", f"skipped, which CI does not allow: {report.longrepr}"
    return report
