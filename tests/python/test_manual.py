"""Runs each Python example of docs/python*.md by itself, beside the game that it opens."""

import re
import shutil
import subprocess
import sys

import pytest
from support import ROOT, VALLEY, command, output_of, run_script

PAGES = {page.stem: page.read_text() for page in sorted(ROOT.glob("docs/python*.md"))}
EXAMPLES = [
    pytest.param(code, id=f"{name}: {section.splitlines()[0]}")
    for name, text in PAGES.items()
    for section in re.split(r"^#{2,} ", text, flags=re.MULTILINE)
    for code in re.findall(r"^```python\n(.*?)^```", section, re.MULTILINE | re.DOTALL)
]


@pytest.mark.parametrize("part", ["", "-testing", "-sweeps", "-gymnasium", "-reference"])
def test_no_example_is_missed(part):
    fences = re.findall(r"^ *```py", PAGES[f"python{part}"], re.MULTILINE)
    assert 0 < len(fences) == sum(each.id.startswith(f"python{part}: ") for each in EXAMPLES)


def test_the_manual_plots_a_sweep():
    assert any("sweep(" in each.values[0] and "savefig" in each.values[0] for each in EXAMPLES)


@pytest.mark.parametrize("code", EXAMPLES)
def test_example(code, tmp_path, monkeypatch):
    for extra in "gymnasium", "pandas", "distributed":
        if extra in code or (extra == "gymnasium" and "kithost.gym" in code):
            pytest.importorskip(extra)
    shutil.copytree(VALLEY, tmp_path / "games/valley")
    if '"trial"' in code:
        output_of(command("new", tmp_path / "trial"))
    monkeypatch.setenv("MPLBACKEND", "agg")

    output_of(run_script(tmp_path, code))
    if "def test_" in code:
        arguments = [sys.executable, "-m", "pytest", "-p", "kithost.pytest_plugin", "script.py"]
        output_of(subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True))
    for picture in re.findall(r'savefig\("(.*?)"', code):
        assert (tmp_path / picture).read_bytes().startswith(b"\x89PNG")
