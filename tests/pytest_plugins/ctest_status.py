"""Tells ctest when every test of a file was skipped.

pytest itself then exits with 0, or with 5 if the file was skipped as it was imported. 5 is also
what a file with no tests gives, and that must still fail.
"""

import pytest

SKIPPED = 77


def pytest_sessionfinish(session, exitstatus):
    if exitstatus not in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED):
        return
    outcomes = session.config.pluginmanager.get_plugin("terminalreporter").stats
    if "skipped" in outcomes and not {"passed", "xfailed", "xpassed"} & outcomes.keys():
        session.exitstatus = SKIPPED
