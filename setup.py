"""Builds Kithost with CMake, in build-wheel/, and puts a whole installation in the wheel.

With KITHOST_BUILD_DIR set, it takes everything from that build instead, which must be configured
for this Python.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent
SCRATCH = ROOT / "build-wheel"


def configure() -> Path:
    if given := os.environ.get("KITHOST_BUILD_DIR"):
        return ROOT / given
    options = ["-DKITHOST_TESTS=OFF", f"-DPython3_EXECUTABLE={sys.executable}"]
    if shutil.which("ninja"):
        options.append("-GNinja")
    subprocess.run(["cmake", "-S", ROOT, "-B", SCRATCH, *options], check=True)
    return SCRATCH


class BuildWithCMake(build_ext):
    def build_extension(self, ext: Extension) -> None:
        build = configure()
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(len(os.sched_getaffinity(0)))
        command = ["cmake", "--build", build, "--target", "products", "-j", jobs]
        subprocess.run(command, check=True)

        module = Path(self.get_ext_fullpath(ext.name))
        built = build / "python" / "kithost"
        if not (built / module.name).exists():
            sys.exit(f"{build} was configured for another Python than {sys.executable}")
        prefix = module.with_name("prefix").absolute()
        shutil.rmtree(prefix, ignore_errors=True)
        subprocess.run(["cmake", "--install", build, "--prefix", prefix, "--strip"], check=True)
        shutil.rmtree(prefix / "lib/python3")  # The wheel itself is that part.
        shutil.copy(built / module.name, module)


SCRATCH.mkdir(exist_ok=True)
setup(
    version=re.findall(r"project\(Kithost VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
    package_dir={"": "sdk/python"},
    packages=["kithost"],
    package_data={"kithost": ["py.typed", "*.pyi"]},
    ext_modules=[Extension("kithost._native", sources=[])],
    cmdclass={"build_ext": BuildWithCMake},
    # By default setuptools would write into build/, which is CMake's, and beside the sources.
    options={"build": {"build_base": SCRATCH.name}, "egg_info": {"egg_base": SCRATCH.name}},
)
