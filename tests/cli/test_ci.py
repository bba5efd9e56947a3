"""How a skipped test reaches ctest, and how CI finds it."""

import json
import os
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest

PASSES = "def test_passes(): pass\n"
SKIPS = "def test_skips(): pytest.skip('no')\n"
FAILS = "def test_fails(): assert False\n"


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("pytest.importorskip('no_such_package')\n" + PASSES, 77),
        (SKIPS, 77),
        (SKIPS + PASSES, 0),
        (SKIPS + FAILS, 1),
        ("import no_such_package\n", 2),
        ("", 5),
    ],
)
def test_only_a_wholly_skipped_file_counts_as_skipped(source_dir, tmp_path, text, status):
    (tmp_path / "test_it.py").write_text("import pytest\n" + text)
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "ctest_status", "test_it.py"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(source_dir / "tests/pytest_plugins")},
        capture_output=True,
        text=True,
    )
    assert result.returncode == status, result.stdout + result.stderr


def test_every_pytest_entry_can_be_skipped(build_dir, tmp_path):
    # From a folder of its own, since ctest writes over the log of the one that runs this test.
    (tmp_path / "CTestTestfile.cmake").write_text(
        "".join(
            f'subdirs("{each.parent}")\n' for each in build_dir.glob("tests/*/CTestTestfile.cmake")
        )
    )
    listing = subprocess.check_output(["ctest", "--show-only=json-v1"], cwd=tmp_path)
    entries = [each for each in json.loads(listing)["tests"] if "pytest" in each.get("command", [])]
    assert "cli.test_ci" in [each["name"] for each in entries]
    for entry in entries:
        assert "ctest_status" in entry["command"]
        assert {"name": "SKIP_RETURN_CODE", "value": 77} in entry["properties"]


def test_ci_finds_each_entry_that_skipped_anything(source_dir, tmp_path):
    excused = "SKIPPED [1] a.py:1: KITHOST_PUBLIC_DATA is not set\n"
    cases = {
        "passed": ("run", "3 passed in 0.1s"),
        "excused": ("notrun", excused),
        "in.part": ("run", "SKIPPED [1] a.py:2: no mypy\n"),
        "in-part": ("run", ""),
        "wholly": ("notrun", excused + "SKIPPED [1] a.py:2: no mypy\n"),
        "script": ("notrun", "skipped: there is no Node.js"),
    }
    suite = ElementTree.Element("testsuite")
    for name, (status, output) in cases.items():
        case = ElementTree.SubElement(suite, "testcase", name=name, status=status)
        ElementTree.SubElement(case, "system-out").text = output
    ElementTree.ElementTree(suite).write(tmp_path / "report.xml")

    check = [sys.executable, source_dir / ".ci/check_skips.py", tmp_path / "report.xml"]
    assert subprocess.run(check, capture_output=True).returncode == 1
    pattern = subprocess.check_output([*check, "--pattern"], text=True).strip()
    assert [name for name in cases if re.search(pattern, name)] == ["in.part", "wholly", "script"]
