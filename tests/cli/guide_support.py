"""Follows a guide: writes its files, types its commands, and looks for what it shows."""

import os
import re
import shutil
import subprocess
from pathlib import Path

BLOCK = re.compile(r"```(\w*)\n(.*?)```", re.DOTALL)
FILE_NAME = re.compile(r"(?:#|//) ([\w-]+/[\w./-]+)\n")
STEP = re.compile(r"^\$ (.*)\n((?:[^$].*\n)*)", re.MULTILINE)


def pattern_for(line):
    """`...` stands for any text, and columns may be wider."""
    words = (".*" if word == "..." else re.escape(word) for word in line.split())
    return r"\s*" + r"\s+".join(words)


def type_in(folder, environment, command, shown):
    result = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        cwd=folder,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=300,
    )
    said = f"$ {command}\n{result.stdout}"
    assert result.returncode == (1 if "error[" in shown else 0), said
    assert "warning[" not in result.stdout, said
    lines = iter(result.stdout.splitlines())
    for line in shown.splitlines():
        assert any(re.fullmatch(pattern_for(line), each) for each in lines), said


def apply_diff(file, diff):
    """A line of `...` parts one change from the next."""
    text = file.read_text()
    for change in diff.split("\n...\n"):
        lines = change.splitlines()
        old, new = ("".join(f"{x[1:]}\n" for x in lines if x[0] != other) for other in "+-")
        assert text.count(old) == 1, f"{file} should have this once:\n{old}"
        text = text.replace(old, new)
    file.write_text(text)


def follow(guide, folder, environment, until="\0"):
    """A block whose first line is a comment with a path is that file, or a diff of it.

    Gives the commands typed.
    """
    typed = []
    for language, text in BLOCK.findall(guide.read_text().partition(until)[0]):
        if language == "console":
            for command, shown in STEP.findall(text):
                type_in(folder, environment, command, shown)
                typed.append(command)
        elif (name := FILE_NAME.match(text)) and language == "diff":
            apply_diff(folder / name[1], text[name.end() :])
        elif name:
            (folder / name[1]).parent.mkdir(parents=True, exist_ok=True)
            (folder / name[1]).write_text(text)
    return typed


def fragments(guide, language):
    """The blocks in this language that name no file, and that `follow` therefore skips."""
    blocks = BLOCK.findall(guide.read_text())
    return [text for each, text in blocks if each == language and not FILE_NAME.match(text)]


def author_environment(build_dir):
    """An environment in which the build's command, its SDK and CMake are found."""
    cmake = Path(shutil.which(os.environ.get("KITHOST_CMAKE", "cmake")))
    path = f"{build_dir / 'bin'}:{cmake.parent}:{os.environ['PATH']}"
    return os.environ | {"PATH": path, "Kithost_ROOT": str(build_dir)}


def build_kit(kit, build_dir):
    """Compiles the kit in this folder with its own CMakeLists.txt, against the build's SDK."""
    environment = author_environment(build_dir)
    environment["CMAKE_BUILD_TYPE"] = "Debug"  # It compiles faster.
    type_in(kit, environment, "cmake -S . -B build && cmake --build build", "")


def cmake_project(name, body):
    """A kit's CMakeLists.txt, for a page that does not show all of one."""
    return (
        "cmake_minimum_required(VERSION 3.25)\n"
        f"project({name} LANGUAGES CXX)\n"
        f"find_package(Kithost 1.0 REQUIRED)\n{body}"
    )
