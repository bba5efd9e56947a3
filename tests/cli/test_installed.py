"""Each kind of user gets from the tarball, by the manual alone, to something that works."""

import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from guide_support import follow, type_in

SYSTEM_LIBRARIES = r"(lib(c|m|gcc_s|stdc\+\+)|ld-linux[\w-]*)\.so\.\d+"


def output(*command, **options):
    return subprocess.check_output(command, text=True, **options)


def libraries_of(program):
    listing = output("ldd", program)
    assert "not found" not in listing
    return {name: Path(file) for name, file in re.findall(r"(\S+) => (.*) \(0x", listing)}


def assert_needs_only_the_toolchain(program, folder):
    own = {
        name: file.resolve().is_relative_to(folder)
        for name, file in libraries_of(program).items()
        if not re.fullmatch(SYSTEM_LIBRARIES, name)
    }
    assert set(own.values()) == {True}, own


@pytest.mark.parametrize(
    ("guide", "result"),
    [
        ("creating", "maze-for-friends/play"),
        ("writing-rules", "yard/content/scripts/moths.yaml"),
        ("writing-a-kit", "orchard/build/orchard.so"),
        ("rust", "hives/target/release/libhives.so"),
        ("modding", "cocoa-1.0.0.zip"),
        ("mod-recipes", "extracted/export.json"),
        ("saves", "maze/saved/first.save"),
        ("replays", "maze/saved/rescued.save"),
        ("packing", "maze-linux/play"),
        ("export", "maze-export/export.json"),
        ("bundles", "maze-bundle/bundle.index"),
        ("embedding", "gems/build/gems"),
        ("python", "trial/test_gems.py"),
    ],
)
def test_a_guide_works_as_written(prefix, user, tmp_path, guide, result):
    if guide == "rust" and not shutil.which("cargo"):
        pytest.skip("needs cargo")
    # test_pack_web.py goes on from that heading.
    assert follow(prefix / f"share/doc/kithost/docs/{guide}.md", tmp_path, user, "## On the web")
    assert (tmp_path / result).is_file()
    if guide in ("creating", "writing-rules", "modding", "writing-a-kit"):
        players = Path(__file__).with_name("guide_players.py")
        type_in(tmp_path, user, shlex.join(["python3", str(players), guide]), "")


def test_nothing_in_it_names_where_it_was_built(prefix, source_dir, build_dir):
    files = [path for path in prefix.rglob("*") if path.is_file()]
    assert len(files) > 500
    places = [os.fsencode(f"{folder}/") for folder in (source_dir, build_dir)]
    assert [path for path in files if any(each in path.read_bytes() for each in places)] == []
    assert all(path.resolve().is_relative_to(prefix) for path in prefix.rglob("*"))


def test_the_manuals_links_hold(prefix):
    links = [
        page.parent / target
        for page in prefix.glob("share/doc/kithost/**/*.md")
        for target in re.findall(r"\]\(([^)#:]+)[#)]", page.read_text())
    ]
    assert len(links) > 100
    assert [link for link in links if not link.exists()] == []


def test_it_needs_no_library_but_the_toolchains(prefix):
    (module,) = prefix.glob("lib/python3/dist-packages/kithost/_native*.so")
    libraries = [prefix / "lib/libkithost-testing.so", prefix / "lib/libkithost.so"]
    for program in (*prefix.glob("bin/*"), *libraries, module):
        assert_needs_only_the_toolchain(program, prefix)
    assert list(prefix.glob("lib/kithost/runtime/libyaml-cpp*.copyright"))


def test_every_game_can_be_copied_and_packed(prefix, user, source_dir, kithost, tmp_path):
    games = [path.parent.name for path in source_dir.glob("games/*/game.yaml")]
    assert len(games) >= 5
    for name in games:
        type_in(tmp_path, user, f"kithost new {name} --from {name}", "")
        type_in(tmp_path, user, f"kithost pack {name} packed", "")
        pack = (tmp_path / "packed").rename(tmp_path / f"{name} pack")
        assert_needs_only_the_toolchain(pack / "bin/kithost", pack)
        packed = json.loads(output(pack / "bin/kithost", "run", pack / "game", "--json", env={}))
        assert packed["diagnostics"] == []
        assert packed["hash"] == kithost.json("run", source_dir / "games" / name)["hash"]


def test_a_copied_games_own_kit_builds_again(user, tmp_path):
    type_in(tmp_path, user, "kithost new mine --from circuit && rm -r mine/kits/*/build", "")
    build = "cmake -B build && cmake --build build"
    type_in(tmp_path / "mine/kits/world.racetrack", user, build, "")
    type_in(tmp_path, user, "kithost check mine", "mine ... 0 errors, 0 warnings")


def test_a_kit_builds_by_pkg_config(prefix, user, tmp_path):
    # pkg-config's output cannot carry a space through a shell.
    (tmp_path / "sdk").symlink_to(prefix)
    user["PKG_CONFIG_PATH"] = str(tmp_path / "sdk/lib/pkgconfig")
    type_in(
        tmp_path, user, "kithost kit new orchard && cp orchard/src/kit.cpp orchard/orchard.cpp", ""
    )
    manual = (prefix / "share/doc/kithost/docs/installing.md").read_text()
    (script,) = re.findall(r"```sh\n(.*?)```", manual, re.DOTALL)
    type_in(tmp_path / "orchard", user, f"set -e\n{script}kithost kit verify .", "")


def test_the_sdl_example_wins_the_starter_with_the_commands_hash(
    prefix, user, kithost, make_commands, tmp_path
):
    shutil.copytree(prefix / "share/kithost/examples/sdl", tmp_path / "example")
    type_in(tmp_path, user, "cmake -S example -B build && cmake --build build", "")
    type_in(tmp_path, user, "kithost new starter && kithost bundle starter bundle", "")

    keys = "RRR" + "LLL" + "DDRDDL" + "RUR" + "RRRRRD" + "RUUUUU"
    directions = {"U": "up", "D": "down", "L": "left", "R": "right"}
    commands = make_commands(
        *(
            {"tick": 10 * turn, "verb": "send_input", "args": {edge: [directions[key]]}}
            | {"origin": "player", "sender": "player-1"}
            for turn, key in enumerate(keys)
            for edge in ("pressed", "released")
        )
    )
    ran = kithost.json(
        "run", tmp_path / "starter", "--commands", commands, "--ticks", 10 * len(keys)
    )

    picture = tmp_path / "picture.bmp"
    without_display = user | {"SDL_VIDEODRIVER": "dummy"}
    window = [tmp_path / "build/window", tmp_path / "bundle"]
    assert output(*window, keys, env=without_display) == f"won, with the hash {ran['hash']}\n"

    output(*window, "RR", picture, env=without_display)
    pixels = picture.read_bytes()[54:]

    def colour_of_tile(x, y):
        at = 3 * ((7 - y) * 48 + 24) * 12 * 48 + 3 * (x * 48 + 24)
        return pixels[at : at + 3][::-1].hex()

    hero, gem, ground, wall = "c0392b", "8e44ad", "6aa84f", "4a5568"
    assert [colour_of_tile(x, 2) for x in range(3, 8)] == [ground, hero, gem, ground, wall]


def test_a_program_embeds_the_player_by_pkg_config(prefix, user, source_dir, tmp_path):
    (tmp_path / "sdk").symlink_to(prefix)
    user |= {"PKG_CONFIG_PATH": f"{tmp_path}/sdk/lib/pkgconfig", "LD_LIBRARY_PATH": f"{prefix}/lib"}
    shutil.copy(source_dir / "tests/embed/play_bundle.c", tmp_path)
    type_in(tmp_path, user, "kithost new maze && kithost bundle maze bundle", "")
    for package in ("kithost-embed", "kithost-player"):
        build = f"cc play_bundle.c $(pkg-config --cflags --libs {package}) -o play"
        type_in(tmp_path, user, f"{build} && ./play bundle run 3", "... 0")


def test_the_debian_package_depends_on_the_systems_libraries(packages, tmp_path):
    (package,) = packages.glob("kithost_*.deb")
    assert "libyaml-cpp" in output("dpkg-deb", "--field", package, "Depends")
    output("dpkg-deb", "--extract", package, tmp_path)
    assert not (tmp_path / "usr/lib/kithost/runtime").exists()
    game = tmp_path / "usr/share/kithost/games/circuit"
    assert "0 errors, 0 warnings" in output(tmp_path / "usr/bin/kithost", "check", game)
