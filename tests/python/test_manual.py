"""Runs each Python example of docs/python.md by itself, beside a copy of games/valley."""

import re
import shutil
import subprocess
import sys

import pytest
from support import ROOT, VALLEY, output_of, run_script

MANUAL = (ROOT / "docs/python.md").read_text()
EXAMPLES = [
    pytest.param(code, id=section.partition("\n")[0])
    for section in re.split(r"^#{2,} ", MANUAL, flags=re.MULTILINE)
    for code in re.findall(r"^```python\n(.*?)^```", section, re.MULTILINE | re.DOTALL)
]


def test_the_manual_plots_a_sweep():
    assert any("sweep(" in each.values[0] and "savefig" in each.values[0] for each in EXAMPLES)


@pytest.mark.parametrize("code", EXAMPLES)
def test_example(code, tmp_path, herd_folder, monkeypatch):
    for extra in "gymnasium", "pandas", "distributed":
        if extra in code or (extra == "gymnasium" and "kithost.gym" in code):
            pytest.importorskip(extra)
    shutil.copytree(VALLEY, tmp_path / "games/valley")
    monkeypatch.setenv("MPLBACKEND", "agg")

    output_of(run_script(tmp_path, code))
    if "def test_" in code:
        arguments = [sys.executable, "-m", "pytest", "-p", "kithost.pytest_plugin", "script.py"]
        output_of(subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True))
    for picture in re.findall(r'savefig\("(.*?)"', code):
        assert (tmp_path / picture).read_bytes().startswith(b"\x89PNG")
