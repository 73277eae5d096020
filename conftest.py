"""Settings for every test run, whichever folder it starts from."""

import os
from contextlib import suppress
from pathlib import Path

import pytest

os.environ["GRIDLIB_LANGUAGE"] = "en"  # The committed outputs do not depend on who runs the tests.

# A property test tries the same cases in every run, and a busy machine cannot fail it.
with suppress(ImportError):  # The lessons alone can be tested without Hypothesis.
    from hypothesis import HealthCheck, settings

    settings.register_profile(
        "steady", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
    )
    settings.load_profile("steady")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail the run if any test is skipped")


def pytest_configure(config):
    # nbval would look for a relative path in the current folder.
    if not config.option.nbval_sanitize_with:
        config.option.nbval_sanitize_with = str(Path(__file__).with_name("tests") / "nbval.cfg")


def pytest_collection_modifyitems(config, items):
    for item in items:
        if hasattr(item, "output_timeout"):  # nbval waits only 5 seconds for the output of a finished cell.
            item.output_timeout = config.option.nbval_cell_timeout


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.option.no_skips and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nA test was skipped, which --no-skips forbids.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
