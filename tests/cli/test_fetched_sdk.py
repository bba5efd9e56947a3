"""A kit that gets the SDK by FetchContent, as the manual shows, on a machine with no Kithost."""

import os
import re
import shutil
import subprocess

HOST_ONLY = ("Boost", "CLI11", "spdlog", "GTest", "pybind11", "Python3")


def test_a_kit_builds_with_none_of_the_hosts_libraries(kithost, source_dir, tmp_path):
    def run(folder, *command):
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr

    # A repository of the files as they are, committed or not.
    remote = tmp_path / "remote"
    for part in ("abi", "sdk", "host", "kits"):
        shutil.copytree(source_dir / part, remote / part)
    shutil.copy(source_dir / "CMakeLists.txt", remote)
    git = ("git", "-c", "user.name=test", "-c", "user.email=test@localhost")
    for arguments in (
        ("init", "-b", "main"),
        ("add", "."),
        ("commit", "--no-gpg-sign", "-m", "All"),
    ):
        run(remote, *git, *arguments)

    kit = tmp_path / "orchard"
    kithost("kit", "new", kit)
    shutil.copy(kit / "src/kit.cpp", kit / "orchard.cpp")
    manual = (source_dir / "docs/installing.md").read_text()
    (lines,) = re.findall(r"```cmake\n(include\(FetchContent.*?)```", manual, re.DOTALL)
    lines = lines.replace("<its URL>", remote.as_uri()).replace("<a commit>", "main")
    head = "cmake_minimum_required(VERSION 3.25)\nproject(orchard CXX)\n"
    (kit / "CMakeLists.txt").write_text(head + lines)

    cmake = os.environ.get("KITHOST_CMAKE", "cmake")
    absent = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in HOST_ONLY]
    run(kit, cmake, "-B", "build", "-G", "Ninja", *absent)
    run(kit, cmake, "--build", "build", "-j", "2")
    assert not list(kit.glob("build/**/libkithost_runtime.a"))
    kithost("kit", "verify", kit)
