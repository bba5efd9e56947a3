"""`kithost kit new`, and the fixture that its test opens a world with."""

import os
import queue
import shutil
import subprocess
import threading

import pytest

CMAKE = os.environ.get("KITHOST_CMAKE", "cmake")
BUILD = {
    "cpp": [CMAKE, "--build", "build"],
    "c": [CMAKE, "--build", "build"],
    "rust": ["cargo", "build", "--release", "--offline"],
}
TEST = {"rust": ["cargo", "test", "--offline"]}
CTEST = ["ctest", "--test-dir", "build", "--output-on-failure", "--no-tests=error"]


def run(folder, *command, succeeds=True):
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    said = result.stdout + result.stderr
    assert (result.returncode == 0) is succeeds, said
    return said


def edit(file, old, new):
    text = file.read_text()
    assert old in text
    file.write_text(text.replace(old, new))


@pytest.fixture
def build_new(kithost, tmp_path):
    def build(language, name="tide-pools"):
        if language == "rust" and not shutil.which("cargo"):
            pytest.skip("needs cargo")
        kit = tmp_path / "my kits" / name
        assert kithost.json("kit", "new", kit, "--language", language)["id"] == name
        if language != "rust":
            run(kit, CMAKE, "-B", "build", "-G", "Ninja")
        assert "warning" not in run(kit, *BUILD[language])
        return kit

    return build


@pytest.mark.parametrize("language", BUILD)
def test_it_builds_passes_verifies_and_reloads(kithost, build_new, language):
    kit = build_new(language)
    run(kit, *TEST.get(language, CTEST))
    assert kithost.faults("kit", "verify", kit, status=0) == []

    command = [kithost.path, "run", "tests/game", "--kit-path", ".", "--watch", "--narrate"]
    with subprocess.Popen(command, cwd=kit, stdout=subprocess.PIPE, text=True) as world:
        lines = queue.Queue()
        threading.Thread(target=lambda: [*map(lines.put, world.stdout)], daemon=True).start()
        try:
            counts = [int(lines.get(timeout=60).split()[-1])]
            (source,) = (kit / "src").iterdir()
            edit(source, "total += ", "total += 1000 * ")
            run(kit, *BUILD[language])
            # The world prints a line each second, also during the build, however slow that is.
            most = lines.qsize() + 60
            while counts[-1] < 2000:
                counts.append(int(lines.get(timeout=60).split()[-1]))
                assert len(counts) < most
        finally:
            world.terminate()
    assert counts[-1] == counts[-2] + 2000

    said = run(kit, *TEST.get(language, CTEST), succeeds=False)
    assert 'but got [{"total":2000},{"total":4000}]' in said


@pytest.mark.parametrize(("language", "name"), [("cpp", "class"), ("c", "Acme.my-kit")])
def test_an_awkward_id_is_spelled_as_the_headers_spell_it(build_new, language, name):
    run(build_new(language, name), *CTEST)


def test_the_fixture_reports_each_fault_and_goes_on(build_new):
    kit = build_new("c")
    test = kit / "tests/kit_test.c"
    edit(test, "NULL, 0)", '"{tide-pools: {step: 5}}", 0)')
    edit(test, '"counted"), "[{total: 2}, {total: 4}]"', '"counted"), "[{total: 5}, {total: 10}]"')
    edit(test, '"1");', '"7");')
    edit(test, '"{amount: 3}"), "{refusal', '"8"), "{refusal')
    checks = """KH_EXPECT(world, kh_test_get(world, "tide-pools.total"), "7");
      KH_EXPECT(world, kh_test_events(world, "counted"), "[]");"""
    edit(test, "return kh", f"{checks}\n/* more */ return kh")
    run(kit, *BUILD["c"])
    run(kit, *CTEST)

    slips = 'kh_test_call(world, "tkae", NULL); kh_test_events(world, "countd");'
    edit(test, "/* more */", slips + 'KH_EXPECT(world, kh_test_get(world, "no.such"), "null");')
    run(kit, *BUILD["c"])
    said = run(kit, *CTEST, succeeds=False)
    for words in ('did you mean "take"?', 'did you mean "counted"?', "but got a fault"):
        assert words in said

    (kit / "tests/game/game.yaml").write_text("id: sample\nkits: {tide-pols: {}}\n")
    assert "game.yaml:2:8: error[missing-kit]" in run(kit, *CTEST, succeeds=False)


@pytest.mark.parametrize(
    ("name", "code"),
    [
        *((name, "bad-name") for name in ("my kit", "9lives", "null", "True", "x.old")),
        ("calendar", "duplicate-kit"),
    ],
)
def test_a_name_that_cannot_be_an_id_makes_nothing(kithost, tmp_path, name, code):
    assert kithost.faults("kit", "new", tmp_path / "kits" / name) == [(code, None)]
    assert list(tmp_path.iterdir()) == []
    assert kithost.json("kit", "new", tmp_path / name, "--id", "mine")["id"] == "mine"


def test_every_bundled_manifest_gives_rust_that_compiles(source_dir, build_dir, tmp_path):
    if not shutil.which("rustc"):
        pytest.skip("needs rustc")
    modules = []
    for index, manifest in enumerate(sorted(source_dir.glob("kits/*/kit.yaml"))):
        out = tmp_path / str(index)
        library = manifest.parent.name.replace(".", "_")
        run(tmp_path, build_dir / "bin/kithost-generate", manifest.parent, library, out)
        declarations, _ = (out / "kit.rs").read_text().split("const NO_HANDLER")
        modules.append(f"mod kit{index} {{ use crate::*; {declarations} }}")
    assert len(modules) > 20
    abi = f'include!("{source_dir}/sdk/rust/abi.rs");'
    (tmp_path / "all.rs").write_text("\n".join([abi, *modules]))
    run(
        tmp_path,
        "rustc",
        "--edition=2021",
        "--crate-type=lib",
        "--emit=metadata",
        "-Awarnings",
        "all.rs",
    )
