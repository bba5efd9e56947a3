"""What `pack --web` writes and refuses. tests/browser/web plays the sites."""

import json
import os
import shutil
import subprocess
import zipfile

import pytest
from guide_support import follow, type_in


@pytest.fixture(scope="module", autouse=True)
def player(build_dir):
    folder = build_dir / "lib/kithost/web"
    if not (folder / "kithost.wasm").exists():
        pytest.skip("needs the web player, which ./dev web builds")
    return folder


@pytest.fixture
def circuit(kithost, tmp_path):
    """A game with a kit of its own."""
    kithost("new", tmp_path / "mine", "--from", "circuit")
    return tmp_path / "mine"


def files_of(folder):
    paths = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def refusal(kithost, game):
    site = game.parent / "site"
    (fault,) = kithost.json("pack", game, site, "--web", status=1)["diagnostics"]
    assert not site.exists()
    return fault


@pytest.mark.parametrize(("guide", "site"), [("creating", "maze-site"), ("web", "site")])
def test_a_guide_ends_with_a_site_from_the_tarball(prefix, user, player, tmp_path, guide, site):
    follow(prefix / f"share/doc/kithost/docs/{guide}.md", tmp_path, user)
    files = files_of(tmp_path / site)
    for name in ("kithost.wasm", "worker.js", "page.js"):
        assert files[f"player/{name}"] == (player / name).read_bytes()
    assert b"<title>maze</title>" in files["index.html"]
    with zipfile.ZipFile(tmp_path / "maze.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == files


def test_both_packages_pack_every_game(prefix, packages, source_dir, tmp_path):
    subprocess.run(["dpkg-deb", "--extract", *packages.glob("*.deb"), tmp_path], check=True)
    games = [path.parent.name for path in source_dir.glob("games/*/game.yaml")]
    for number, place in enumerate([prefix, tmp_path / "usr"]):
        for game in games:
            site = tmp_path / f"{game}-{number}"
            words = ["pack", place / "share/kithost/games" / game, site, "--web"]
            subprocess.run([place / "bin/kithost", *words], check=True, env={})
            assert [
                name for name, data in files_of(site).items() if bytes(source_dir) in data
            ] == []


def test_a_site_has_only_its_own_kits_and_no_native_code(kithost, source_dir, tmp_path):
    game = source_dir / "games/valley"
    kithost("pack", game, tmp_path / "site", "--web")
    files = files_of(tmp_path / "site")
    kits = [kit["id"] for kit in kithost.json("kit", "list", game)["kits"] if kit["native"]]
    assert {name for name in files if name.startswith("kits/")} == {
        f"kits/{kit}.wasm" for kit in [*kits, "fishing"]
    }
    assert "kits/motion.wasm" not in files
    assert [name for name, data in files.items() if data.startswith(b"\x7fELF")] == []
    for entry in json.loads(files["site.json"])["files"]:
        assert entry["size"] == len(files[entry.get("stored", entry["path"])])


def test_a_site_carries_the_licences(kithost, circuit, tmp_path):
    (circuit / "LICENSE").write_text("The game's terms.")
    (circuit / "kits/world.racetrack/NOTICE").write_text("The kit's terms.")
    (circuit / "content/assets/LICENSE.txt").write_text("The art's terms.")
    kithost("pack", circuit, tmp_path / "site", "--web")
    text = (tmp_path / "site/licences.txt").read_text()
    owners = [
        "The game's terms",
        "The kit's terms",
        "Rich Felker",
        "Niels Lohmann",
        "LLVM Exceptions",
    ]
    owners += ["The art's terms"]
    owners += ["Victor Zverovich", "Yann Collet", "Emscripten authors", "Unicode, Inc"]
    assert [owner for owner in owners if owner not in text] == []


def test_nothing_is_overwritten(kithost, circuit, tmp_path):
    (tmp_path / "mine.zip").write_text("precious")
    for target in (tmp_path / "mine.zip", circuit):
        assert kithost.faults("pack", circuit, target, "--web") == [("would-lose-files", None)]
    assert (tmp_path / "mine.zip").read_text() == "precious"


def test_a_kit_with_no_web_build_is_named_and_its_hint_builds_it(kithost, source_dir, circuit):
    shutil.rmtree(circuit / "kits/world.racetrack/build-web")
    fault = refusal(kithost, circuit)
    assert fault["code"] == "missing-library"
    assert "kit world.racetrack" in fault["message"]

    emscripten = source_dir / ".deps/emscripten/bin"
    if not emscripten.exists():
        pytest.skip("needs Emscripten, which ./dev web installs")
    environment = os.environ | {"PATH": f"{emscripten}:{os.environ['PATH']}"}
    environment |= {"CXXFLAGS": "-O0", "CMAKE_BUILD_TYPE": "Debug"}  # Which is quicker.
    type_in(circuit, environment, fault["hint"].partition("run: ")[2], "")
    kithost("pack", circuit, circuit.parent / "site", "--web")


@pytest.mark.parametrize(
    ("old", "new", "code", "named"),
    [
        (b"emscripten 4.0.9", b"emscripten 3.1.6", "abi-mismatch", "3.1.6"),
        (b"\x06malloc", b"\x06socket", "bad-library", "socket"),
        (b"\x0bkithost_kit", b"\x0bkithost_cat", "missing-entry", "kithost_kit"),
        (b"\x07kithostems", b"\x07anotherems", "bad-library", "kithost_add_kit"),
        (b"\0asm", b"\x7fELF", "bad-library", "not WebAssembly"),
    ],
)
def test_a_web_build_that_would_not_load_is_refused(kithost, circuit, old, new, code, named):
    (module,) = circuit.glob("kits/*/build-web/*.wasm")
    assert old in module.read_bytes()
    module.write_bytes(module.read_bytes().replace(old, new))
    fault = refusal(kithost, circuit)
    assert fault["code"] == code
    assert named in fault["message"]


def test_a_web_build_that_is_cut_short_is_refused(kithost, circuit):
    (module,) = circuit.glob("kits/*/build-web/*.wasm")
    module.write_bytes(module.read_bytes()[:5000])
    assert refusal(kithost, circuit)["code"] == "bad-library"


@pytest.mark.parametrize("source", ["kit.yaml", "src/road.cpp", "src/road.hpp"])
def test_a_web_build_of_other_sources_is_refused(kithost, circuit, source):
    with (circuit / "kits/world.racetrack" / source).open("a") as file:
        file.write("\n")
    fault = refusal(kithost, circuit)
    assert fault["code"] == "stale-library"
    assert source in fault["message"]


def test_a_kit_may_come_as_its_manifest_and_two_builds(kithost, circuit, tmp_path):
    kit = circuit / "kits/world.racetrack"
    for file in [*kit.glob("build*/*")]:
        file.rename(kit / file.name)
    shutil.rmtree(kit / "src")
    kithost("pack", circuit, tmp_path / "site", "--web")
    assert (tmp_path / "site/kits/world.racetrack.wasm").exists()


def test_an_added_plugin_keeps_only_the_module_of_its_web_build(kithost, circuit, tmp_path):
    plugin = tmp_path / "extra"
    (plugin / "build-web").mkdir(parents=True)
    (plugin / "kit.yaml").write_text("id: extra\nversion: 1.0.0\n")
    for name in ("extra.wasm", "CMakeCache.txt"):
        (plugin / "build-web" / name).write_text("built")
    kithost("plugin", "add", circuit, plugin)
    assert set(files_of(circuit / "plugins/extra")) == {"kit.yaml", "build-web/extra.wasm"}


@pytest.mark.parametrize(
    ("icon", "code"), [("icn.svg", "dangling-reference"), ("a.wav", "wrong-type")]
)
def test_an_icon_must_be_a_picture_among_the_assets(kithost, tmp_path, icon, code):
    (tmp_path / "content/assets").mkdir(parents=True)
    (tmp_path / "content/assets/a.wav").write_text("sound")
    (tmp_path / "game.yaml").write_text(f"id: plain\nicon: {icon}\n")
    assert kithost.faults("pack", tmp_path, tmp_path / "site", "--web") == [(code, 2)]
