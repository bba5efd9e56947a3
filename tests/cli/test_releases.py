"""What was written or stored with a release still works. docs/compatibility.md has the policy."""

import base64
import hashlib
import json
import os
import re
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest
from abi_support import code_of, constants_of, functions_of, members_of

RELEASES = Path(__file__).parents[1] / "releases"
COMPILERS = {
    ".c": [os.environ.get("CC", "cc"), "-std=c11"],
    ".cpp": [os.environ.get("CXX", "c++"), "-std=c++20"],
}
# A released folder never changes. Each is the SHA-256 that `checksum_of` gives.
CHECKSUMS = {
    "1.0": "5662feea6c52024d27165fcacd8a24f3c3d9581afaa991e8fa0a0e767bf3a167",
    "1.1": "194d4559489cf3bc545792ad5c0de0d64600d8045c68d4ddc4326ef0a3e3d696",
}
# Since 1.0 the engine records more about what content has placed, which changes its hash.
# Motion's components have gained fields. Those that they had must still agree.
GAINED_BY_MOTION = (
    *("body.gravityScale", "body.kinematic", "body.acceleration", "body.steer", "body.holdFacing"),
    *("body.ground", "body.airTime", "body.dropping", "collider.oneWay", "collider.upright"),
)
CHANGED_KITS = {"1.0": {"game.engine": "placed.", "motion": GAINED_BY_MOTION}, "1.1": {}}
RUST_KEYWORDS = {"self", "type", "as", "where"}


def each(pattern):
    found = sorted(RELEASES.glob(pattern))
    assert found
    return [pytest.param(path, id=str(path.relative_to(RELEASES))) for path in found]


def checksum_of(folder):
    digest = hashlib.sha256()
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        digest.update(f"{path.relative_to(folder)}\0{path.stat().st_size}\0".encode())
        digest.update(path.read_bytes())
    return digest.hexdigest()


def sources_of(kit):
    return [path for path in kit.iterdir() if path.suffix in COMPILERS]


def build_kit(source_dir, sources, includes, library):
    flags = ["-shared", "-fPIC", "-ffp-contract=off", *(f"-I{each}" for each in includes)]
    flags.append(f"-Wl,--version-script={source_dir}/sdk/cmake/kit.map")
    subprocess.run([*COMPILERS[sources[0].suffix], *flags, *sources, "-o", library], check=True)


@pytest.fixture(scope="module")
def released_game(source_dir, tmp_path_factory):
    """Gives the game of a frozen save or replay as it was released, with its own kits built."""

    def unpack(file):
        release = file.parents[1]
        folder = tmp_path_factory.getbasetemp() / f"release-{release.name}"
        if not folder.exists():
            with tarfile.open(release / "games.tar.xz") as archive:
                archive.extractall(folder)
            for kit in folder.glob("*/kits/*"):
                unity = kit / "unity.cpp"
                unity.write_text("".join(f'#include "{each}"\n' for each in kit.glob("src/*.cpp")))
                library = kit / f"{kit.name.replace('.', '_')}.so"
                build_kit(source_dir, [unity], [release / "include", kit / "frozen"], library)
        return folder / file.stem

    return unpack


def test_no_release_has_changed():
    assert {each.name: checksum_of(each) for each in RELEASES.glob("[0-9]*/")} == CHECKSUMS


def todays_code(source_dir):
    return code_of(source_dir / "abi", source_dir / "host/embed/include")


def asserted_layout(file):
    text = file.read_text()
    return (
        re.findall(r"^(?:MEMBER|POINTER)\((\w+), (\w+), (\d+)", text, re.MULTILINE),
        re.findall(r"^SIZE\((\w+), (\d+)\)", text, re.MULTILINE),
    )


def test_every_member_of_the_abi_has_its_layout_asserted(source_dir):
    structs = members_of(todays_code(source_dir))
    members, sizes = asserted_layout(source_dir / "tests/abi/layout.c")
    assert len(structs) == len(re.findall(r"typedef struct \w+ \{", todays_code(source_dir)))
    assert {name for name, _ in sizes} == set(structs)
    assert {each[:2] for each in members} == {
        (name, each) for name in structs for each in structs[name]
    }


def test_the_rust_bindings_agree_with_the_headers(source_dir, tmp_path):
    if not shutil.which("rustc"):
        pytest.skip("needs rustc")
    members, sizes = (
        [each for each in found if each[0].startswith("kh_")]  # Rust has no bindings for embed.h.
        for found in asserted_layout(source_dir / "tests/abi/layout.c")
    )
    facts = [f"size_of::<{name}>() == {size}" for name, size in sizes]
    facts += [
        f"{name} == {value}" for name, value in constants_of(code_of(source_dir / "abi")).items()
    ]
    for struct, name, offset in members:
        facts.append(
            f"std::mem::offset_of!({struct}, {name}{'_' * (name in RUST_KEYWORDS)}) == {offset}"
        )
    lines = [
        f'include!("{source_dir}/sdk/rust/abi.rs");',
        *(f"const _: () = assert!({fact});" for fact in facts),
    ]
    (tmp_path / "facts.rs").write_text("\n".join(lines))
    options = ["--edition=2021", "--crate-type=lib", "--emit=metadata", "-Awarnings"]
    subprocess.run(["rustc", *options, "facts.rs"], cwd=tmp_path, check=True)


@pytest.mark.parametrize("include", each("*/include"))
def test_the_abi_has_only_grown(source_dir, include):
    then, now = code_of(include), todays_code(source_dir)
    assert constants_of(then).items() <= constants_of(now).items()
    assert functions_of(then) <= functions_of(now)
    lines = r"#define K[A-Z]+_(?!\w+_MINOR)\w+ .*|typedef (?!struct)[^;]*;"
    assert set(re.findall(lines, then)) <= set(re.findall(lines, now))
    today = members_of(now)
    for struct, members in members_of(then).items():
        assert list(today[struct].values())[: len(members)] == list(members.values())


@pytest.mark.parametrize("include", each("*/include"))
def test_an_interface_that_has_grown_has_a_new_minor_version(source_dir, include):
    def describe(code, minor):
        (version,) = re.findall(rf"#define {minor} .*", code)
        return version, (members_of(code), constants_of(code), functions_of(code))

    for pattern, folder, minor in [
        ("kithost/abi/*.h", "abi", "KH_ABI_MINOR"),
        ("kithost/embed.h", "host/embed/include", "KITHOST_EMBED_MINOR"),
    ]:
        if then := code_of(include, patterns=[pattern]):
            old_version, old = describe(then, minor)
            version, now = describe(code_of(source_dir / folder), minor)
            assert old == now or old_version != version


@pytest.mark.parametrize("layout", each("*/layout.c"))
def test_no_member_has_moved_natively_or_on_the_web(source_dir, layout):
    """Both builds compile today's layout.c, so it is enough that it still has the frozen lines."""
    then, _ = asserted_layout(layout)
    now, _ = asserted_layout(source_dir / "tests/abi/layout.c")
    assert then
    assert set(then) <= set(now)


@pytest.mark.parametrize("imports", each("*/kit_imports.txt"))
def test_a_web_kit_may_still_import_what_it_could(source_dir, imports):
    then, now = (
        set(re.findall(r"^\w+$", file.read_text(), re.MULTILINE))
        for file in (imports, source_dir / "host/web/kit_imports.txt")
    )
    assert "malloc" in then
    assert then <= now


@pytest.mark.parametrize("bundle", each("*/bundle"))
def test_a_released_program_plays_a_released_bundle(
    kithost, source_dir, build_dir, tmp_path, bundle
):
    release = bundle.parent
    game = shutil.copytree(bundle, tmp_path / "bundle")
    for built in game.glob("kits/*"):
        kit = release / "kits" / built.name
        library = built / f"{built.name.replace('-', '_')}.so"
        build_kit(source_dir, sources_of(kit), [release / "include", kit / "frozen"], library)
    program = tmp_path / "play"
    link = [f"-L{build_dir}/lib", f"-Wl,-rpath,{build_dir}/lib", "-lkithost-player"]
    if sanitizers := os.environ.get("KITHOST_SANITIZERS"):
        link.append(f"-fsanitize={sanitizers}")
    compile_it = [*COMPILERS[".c"], f"-I{release}/include", release / "play_bundle.c"]
    subprocess.run([*compile_it, *link, "-o", program], check=True)

    replay = release / "bundle.replay"
    end = json.loads(replay.read_text().splitlines()[-1])
    played = subprocess.run([program, game, "replay", replay], capture_output=True, text=True)
    assert (played.returncode, played.stderr) == (0, "")
    assert int(played.stdout.split()[1]) > end["tick"] > 0

    # The chart was imported from a text file, and the plugin adds a line to it.
    commands = tmp_path / "commands.jsonl"
    commands.write_text('{"tick": 0, "verb": "get_chart", "args": {"scene": "bay"}}')
    (answer,) = kithost.json("run", game, "--commands", commands, "--ticks", 1)["results"]
    assert answer["result"] == {"width": 4, "height": 3}


@pytest.mark.parametrize("kit", each("*/kits/*"))
@pytest.mark.parametrize("headers", ["its own", "today's"])
def test_a_released_kit_runs_as_it_did(kithost, source_dir, build_dir, tmp_path, kit, headers):
    built = shutil.copytree(kit, tmp_path / kit.name)
    pinned = json.loads((kit / "pinned.json").read_text())
    includes = [kit.parents[1] / "include"]
    if headers == "today's":
        includes = [source_dir / "abi", source_dir / "sdk/cpp"]
        generate = [build_dir / "bin/kithost-generate", built, pinned["library"], built / "frozen"]
        subprocess.run(generate, check=True)
    library = built / f"{pinned['library']}.so"
    build_kit(source_dir, sources_of(built), [*includes, built / "frozen"], library)

    game = tmp_path / "game"
    game.mkdir()
    (game / "game.yaml").write_text(f"id: released\nkits: {{{kit.name}: {{}}}}\n")
    ran = kithost.json("run", game, "--kit-path", built, "--seed", 7)
    assert (ran["diagnostics"], ran["hash"]) == ([], pinned["hash"])
    kithost("kit", "verify", built, "--ticks", 100)


@pytest.mark.parametrize("save", each("*/parked.save"))
def test_the_parked_data_of_a_released_save_returns(kithost, source_dir, tmp_path, save):
    assert save.read_bytes()[16] == 2, "the format"
    kit = shutil.copytree(save.parent / "kits/my-kit", tmp_path / "kits/my-kit")
    includes = [save.parent / "include", kit / "frozen"]
    build_kit(source_dir, sources_of(kit), includes, kit / "my_kit.so")
    (tmp_path / "game.yaml").write_text("id: released\nkits: {my-kit: {}}\n")
    again = tmp_path / "again.save"
    kithost("run", tmp_path, "--load", save, "--ticks", 0, "--save", again)
    assert kithost.json("save", "show", again)["kits"]["my-kit"]["data"]["state"] == {"total": 4}


@pytest.mark.parametrize("settings", each("*/settings.json"))
def test_released_settings_are_read(kithost, source_dir, make_commands, tmp_path, settings):
    (tmp_path / "kithost/settings").mkdir(parents=True)
    shutil.copy(settings, tmp_path / "kithost/settings/starter.json")
    commands = make_commands({"tick": 0, "verb": "get_settings"})
    words = ["run", source_dir / "games/starter", "--commands", commands, "--ticks", "1", "--json"]
    printed = subprocess.check_output(
        [kithost.path, *words], env=os.environ | {"XDG_CONFIG_HOME": str(tmp_path)}
    )
    values = json.loads(printed)["results"][0]["result"]
    assert (values["volume"], values["bindings"]) == (0.25, {"up": {"keys": ["KeyI"]}})


def test_every_game_has_a_save_and_a_replay(source_dir):
    games = {path.parent.name for path in source_dir.glob("games/*/game.yaml")}
    for suffix in ("save", "replay"):
        assert games <= {path.stem for path in RELEASES.glob(f"*/games/*.{suffix}")}


@pytest.mark.parametrize("save", each("*/games/*.save"))
@pytest.mark.parametrize("content", ["its own", "today's"])
def test_a_released_save_opens_whole_and_plays_on(
    kithost, source_dir, released_game, tmp_path, save, content
):
    game = released_game(save) if content == "its own" else source_dir / "games" / save.stem
    again = tmp_path / "again.save"
    assert (
        kithost.faults("run", game, "--load", save, "--ticks", 0, "--save", again, status=0) == []
    )
    differences = kithost.json("save", "diff", save, again)["differences"]
    if content == "its own":
        assert unexplained(differences, save) == []
    # Later content may add to it. Nothing that it held may be gone.
    assert [each for each in differences if each["after"] is None] == []
    assert "parked" not in kithost.json("save", "show", again)
    then = kithost.json("save", "show", save)["tick"]
    assert kithost.json("run", game, "--load", save, "--ticks", 100)["tick"] == then + 100 > 100


def unexplained(differences, frozen):
    changed = CHANGED_KITS[frozen.parents[1].name]
    return [
        each
        for each in differences
        if each["field"] != "version"
        and not (each["kit"] in changed and each["field"].startswith(changed[each["kit"]]))
    ]


@pytest.mark.parametrize("replay", each("*/games/*.replay"))
def test_a_released_replay_binds(kithost, released_game, tmp_path, replay):
    """Each hash of each tick agrees. For a kit that has changed, each value at the end does."""
    recorded, replayed = tmp_path / "recorded.save", tmp_path / "replayed.save"
    command = [kithost.path, "replay", released_game(replay), replay, "--save", replayed, "--json"]
    played = json.loads(subprocess.run(command, capture_output=True, timeout=300).stdout)
    *_, keyframe, part, end = map(json.loads, replay.read_text().splitlines())
    last_tick = end["tick"]
    assert (keyframe["tick"], keyframe["parts"]) == (last_tick, 1)
    recorded.write_bytes(base64.b64decode(part["part"]))
    assert played["tick"] == last_tick
    assert {each["code"] for each in played["diagnostics"]} <= {"replay-differs", "replay-diverged"}
    if divergence := played.get("divergence"):
        changed = CHANGED_KITS[replay.parents[1].name]
        assert {*divergence["kits"], *divergence["laterKits"]} <= set(changed)
    else:
        assert played["checkedTicks"] > last_tick
    differences = kithost.json("save", "diff", recorded, replayed)["differences"]
    assert unexplained(differences, replay) == []
