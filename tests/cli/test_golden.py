"""One hash, whatever compiles the kit. tests/saves checks it for each build of the host."""

import json
import os
import re
import shutil
import subprocess

import pytest

CMAKE_LISTS = """\
cmake_minimum_required(VERSION 3.25)
project(golden LANGUAGES CXX)
find_package(Kithost REQUIRED)
foreach(build IN ITEMS plain native)
  kithost_add_kit(${build} SOURCES save_golden.cpp LIBRARY save_golden STAGE ${build})
endforeach()
target_compile_options(plain PRIVATE -O0)
target_compile_options(native PRIVATE -O3 -march=native)
"""

# On x86-64, and on AArch64.
PACKED_MULTIPLY = r"\sv?mulpd\s|\sfmul\s+[vz]"
FUSED_MULTIPLY = r"\svfn?m(add|sub)|\sfn?m(add|sub|la|ls)\s"


@pytest.fixture(scope="module", params=["g++", "clang++-19"])
def builds(request, tmp_path_factory, source_dir, build_dir):
    if not shutil.which(request.param):
        pytest.skip(f"needs {request.param}")
    folder = tmp_path_factory.mktemp("golden") / "save_golden"
    shutil.copytree(source_dir / "tests/fixtures/save_golden", folder)
    (folder / "CMakeLists.txt").write_text(CMAKE_LISTS)
    cmake = os.environ.get("KITHOST_CMAKE", "cmake")
    options = [f"-DKithost_ROOT={build_dir}", f"-DCMAKE_CXX_COMPILER={request.param}"]
    options += ["-DCMAKE_BUILD_TYPE=None", "-G", "Ninja"]
    subprocess.run([cmake, "-B", "out", *options], cwd=folder, check=True)
    subprocess.run([cmake, "--build", "out"], cwd=folder, check=True)
    return folder / "out"


def rotation_of(build):
    listing = subprocess.check_output(["objdump", "-dC", build / "save_golden.so"], text=True)
    return re.search(r"<kits::save_golden::rotate_points[^\n]*>:\n(.*?)\n\n", listing, re.DOTALL)[1]


@pytest.mark.parametrize("build", ["plain", "native"])
def test_the_hash_is_as_pinned(kithost, make_game, builds, build):
    pinned = json.loads((builds.parent / "golden.json").read_text())
    options = ["--kit-path", builds / build, "--seed", pinned["seed"], "--ticks", pinned["ticks"]]
    assert kithost.json("run", make_game("{save_golden: {}}"), *options)["hash"] == pinned["hash"]


def test_only_the_optimised_rotation_is_vectorised_and_it_is_not_fused(builds):
    assert not re.search(PACKED_MULTIPLY, rotation_of(builds / "plain"))
    assert re.search(PACKED_MULTIPLY, rotation_of(builds / "native"))
    assert not re.search(FUSED_MULTIPLY, rotation_of(builds / "native"))
