"""Holds the manual to the product."""

import os
import re
import subprocess

REPORTS = re.compile(
    r'(?:\berror|\bwarning|\bError|\bfail)\(\s*"([a-z]+(?:-[a-z]+)*)",'
    r'|Severity::\w+,\s*"([a-z-]+)"|refuse\(\s*kit,\s*"([a-z-]+)"'
)


def pages(source_dir):
    return [
        source_dir / "README.md",
        *source_dir.glob("docs/*.md"),
        *source_dir.glob("kits/*/*.md"),
    ]


def test_every_code_is_listed(source_dir):
    codes = {
        code
        for file in source_dir.glob("host/**/*.?pp")
        for groups in REPORTS.findall(file.read_text())
        for code in groups
        if code
    }
    assert {"unknown-key", "bad-save", "kit-failed", "missing-library"} <= codes
    listed = set(re.findall(r"`([a-z-]+)`", (source_dir / "docs/diagnostics.md").read_text()))
    assert codes - listed == set()


def test_every_link_leads_somewhere(source_dir):
    links = [
        (page, target, anchor)
        for page in pages(source_dir)
        for target, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]+))?\)", page.read_text())
    ]
    assert len(links) > 30
    for page, target, anchor in links:
        file = page.parent / target if target else page
        assert file.exists(), f"{page.name} links to {target}"
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text(), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
            assert anchor in anchors, f"{page.name} links to {target}#{anchor}"


def test_the_kit_guide_works_as_written(source_dir, build_dir, tmp_path):
    guide = (source_dir / "docs/writing-a-kit.md").read_text()
    (tmp_path / "orchard").mkdir()
    for name, text in re.findall(r"```\w+\n(?:#|//) ([\w.]+)\n(.*?)```", guide, re.DOTALL):
        (tmp_path / "orchard" / name).write_text(text)
    (script,) = re.findall(r"```sh\n(.*?)```", guide, re.DOTALL)
    result = subprocess.run(
        ["bash", "-e", "-c", script],
        cwd=tmp_path,
        env=os.environ | {"KITHOST": str(build_dir)},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    assert re.search(r"1199  tree \d+ bears fruit", result.stdout)
