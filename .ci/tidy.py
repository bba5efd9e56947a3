"""Runs clang-tidy over every source in a compile database.

usage: tidy.py BUILD_DIR [PART_OF_A_PATH...]

Most of clang-tidy's time goes on the standard headers, so sources that share a folder and flags are
linted together, in one file that includes them. Those whose private names clash are split again.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

LARGEST_GROUP = 16
CONFIG = Path(__file__).resolve().parents[1] / ".clang-tidy"
# The flags are g++'s, and clang's own warnings are not what is being judged.
LENIENCY = ("-Wno-unknown-warning-option", "-Wno-error")


@dataclass(frozen=True)
class Group:
    directory: str
    flags: tuple[str, ...]
    files: tuple[str, ...] = ()


def flags_of(entry: dict[str, str]) -> tuple[str, ...]:
    words = shlex.split(entry["command"])[1:]
    return (*words[: words.index("-o")], *LENIENCY)


def sources_of(file: str) -> list[str]:
    """A unity build's batch stands for the files that it includes."""
    if Path(file).parent.name != "Unity":
        return [file]
    return re.findall(r'^#include "(.*)"', Path(file).read_text(), re.MULTILINE)


def read_groups(build: Path, wanted: list[str]) -> list[Group]:
    entries = json.loads((build / "compile_commands.json").read_text())
    by_place: dict[tuple[Group, Path], list[str]] = {}
    by_file = {file: each for each in entries for file in sources_of(each["file"])}
    for file, entry in sorted(by_file.items()):
        if not wanted or any(part in file for part in wanted):
            place = (Group(entry["directory"], flags_of(entry)), Path(file).parent)
            by_place.setdefault(place, []).append(file)
    return [
        replace(group, files=tuple(files[start : start + LARGEST_GROUP]))
        for (group, _), files in by_place.items()
        for start in range(0, len(files), LARGEST_GROUP)
    ]


def run(group: Group, *command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=group.directory, capture_output=True, text=True, check=False)


def tidy(group: Group, file: str) -> list[str]:
    options = ("--quiet", f"--config-file={CONFIG}")
    result = run(group, "clang-tidy-22", *options, file, "--", *group.flags)
    return [result.stdout or result.stderr] if result.returncode else []


def lint(group: Group) -> list[str]:
    """Gives clang-tidy's complaints."""
    if len(group.files) == 1:
        return tidy(group, group.files[0])
    with tempfile.TemporaryDirectory() as folder:
        unified = Path(folder, "unified").with_suffix(Path(group.files[0]).suffix)
        unified.write_text("".join(f'#include "{file}"  // NOLINT\n' for file in group.files))
        faults = tidy(group, str(unified))
        if not any("[clang-diagnostic-error]" in fault for fault in faults):
            return faults
    return [fault for half in (0, 1) for fault in lint(replace(group, files=group.files[half::2]))]


def main() -> int:
    groups = read_groups(Path(sys.argv[1]), sys.argv[2:])
    groups.sort(key=lambda group: -len(group.files))
    files = sum(len(group.files) for group in groups)
    print(f"clang-tidy: checking {files} sources", flush=True)
    failed = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for faults in pool.map(lint, groups):
            failed += bool(faults)
            print("".join(faults), end="", flush=True)
    print(f"clang-tidy: {failed} of {len(groups)} groups failed")
    return 1 if failed or not groups else 0


if __name__ == "__main__":
    sys.exit(main())
