"""`kithost plugin add` and `kithost plugin remove`."""

import os
import resource
import shutil
import stat
import struct
import subprocess
import warnings
import zipfile

import pytest
from confinement_support import compile_library, preloading

GIB = 1 << 30
DAMP = {
    "kit.yaml": "id: damp\nversion: 1.0.0\nrequires: {weather: '*'}\n",
    "patches/wet.yaml": "- {target: weather/weather, merge: {seasons: {spring: {rain: 9}}}}\n",
    "content/assets/build/café.txt": "kept\n",
}
LITTER = {".DS_Store": "x", "patches/._wet.yaml": "\0\5", "content/Thumbs.db": "x", ".git/HEAD": ""}


def manifest(name, more="", version="1.0.0"):
    return {"kit.yaml": f"id: {name}\nversion: {version}\n{more}\n"}


def under(top, files):
    return {top + name: text for name, text in files.items()}


def tree(folder):
    """All under a folder: a file's text, a link's target, or None for a folder."""

    def held(path):
        if path.is_symlink():
            return path.readlink()
        return None if path.is_dir() else path.read_bytes().decode("latin-1")

    return {str(path.relative_to(folder)): held(path) for path in folder.rglob("*")}


def files_in(folder):
    return {name: held for name, held in tree(folder).items() if held is not None}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def link(name):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


def patch(file, old, new):
    assert old in file.read_bytes()
    file.write_bytes(file.read_bytes().replace(old, new))
    return file


def claim_size(file, size):
    """Changes what both headers say of the last entry's unpacked size."""
    data = bytearray(file.read_bytes())
    struct.pack_into("<I", data, data.rindex(b"PK\3\4") + 22, size)
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, size)
    file.write_bytes(data)
    return file


@pytest.fixture
def make_zip(tmp_path):
    def make(files, *more, method=zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(tmp_path / "mod.zip", "w") as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Of a name that comes twice.
            for name, text in [*files.items(), *more]:
                archive.writestr(name, text, method)
        return tmp_path / "mod.zip"

    return make


@pytest.fixture
def add(kithost, meadow, tmp_path):
    """Adds a folder of these files to the meadow."""

    def add_files(files):
        shutil.rmtree(tmp_path / "source", ignore_errors=True)
        return kithost.json("plugin", "add", meadow, write(tmp_path / "source", files))

    return add_files


@pytest.fixture
def refused(kithost, meadow, tmp_path):
    """Gives the first error of a command that must leave all as it was, in the game and beside."""

    def run(argument, action="add", **options):
        before = tree(meadow), sorted(tmp_path.iterdir())
        answer = kithost.json("plugin", action, meadow, argument, status=1, **options)
        assert (tree(meadow), sorted(tmp_path.iterdir())) == before
        assert answer["changed"] is False
        return next(each for each in answer["diagnostics"] if each["severity"] == "error")

    return run


@pytest.fixture
def loaded(kithost, meadow):
    def ids():
        plugins = kithost.json("plugin", "list", meadow)["plugins"]
        return [each["id"] for each in plugins if each["loaded"]]

    return ids


@pytest.fixture
def installs_damp(kithost, meadow, loaded):
    def check(path):
        answer = kithost.json("plugin", "add", meadow, path)
        assert (answer["id"], answer["version"], answer["native"]) == ("damp", "1.0.0", False)
        assert answer["diagnostics"] == []
        assert files_in(meadow / "plugins") == under("damp/", DAMP)
        assert loaded() == ["damp"]

    return check


@pytest.mark.parametrize("top", ["", "./", "damp/", "Damp mod v1/damp-main/"])
def test_a_zip_may_have_top_folders_and_litter(make_zip, installs_damp, top):
    beside = {"__MACOSX/damp/._kit.yaml": "\0\5", "__MACOSX/kit.yaml": "", top + "patches/": ""}
    installs_damp(make_zip(under(top, DAMP | LITTER) | beside))


def test_a_zip_from_windows(make_zip, installs_damp):
    files = {"READ ME.txt": "", "damp/patches/": ""} | under("damp/", DAMP)
    names = {name.replace("/", "\\").replace("é", "@"): text for name, text in files.items()}
    archive = make_zip(names, method=zipfile.ZIP_STORED)
    installs_damp(patch(archive, b"caf@", "café".encode("cp437")))


@pytest.mark.parametrize(
    "command", ["zip -qr m.ZIP d", "zip -qr -fz m.ZIP d", "zip -qr - d|cat>m.ZIP"]
)
def test_the_zip_command_plain_or_zip64_or_streamed(tmp_path, installs_damp, command):
    write(tmp_path / "d", DAMP | LITTER)
    subprocess.run(command, shell=True, check=True, cwd=tmp_path)
    installs_damp(tmp_path / "m.ZIP")


@pytest.mark.parametrize("path", ["out", "out/damp/", "out/damp/kit.yaml"])
def test_a_folder_leaves_its_litter_behind(tmp_path, installs_damp, path):
    built = {"build/kit.yaml": "", "build/CMakeFiles/a.o": "", "target/debug/liba.so": ""}
    write(tmp_path / "out/damp", DAMP | LITTER | built)
    installs_damp(f"{tmp_path}/{path}")


def test_a_game_inside_the_plugins_folder_is_not_copied(tmp_path, installs_damp):
    installs_damp(write(tmp_path, DAMP))


def test_the_code_that_newer_libzips_have_for_a_cut_zip_is_known(
    make_zip, refused, tmp_path, monkeypatch
):
    archive = make_zip(DAMP)
    archive.write_bytes(archive.read_bytes()[:-30])
    compile_library(tmp_path / "newer.so", "int zip_error_code_zip(void* error) { return 35; }")
    for name, value in preloading(tmp_path / "newer.so").items():
        monkeypatch.setenv(name, value)
    assert "cut short" in refused(archive)["message"]


def test_what_is_not_a_whole_zip_is_told_apart(make_zip, refused, tmp_path):
    archive = make_zip(DAMP, method=zipfile.ZIP_STORED)
    whole = archive.read_bytes()
    for data, words in [
        (whole[:-30], "cut short"),
        (whole.replace(b"kept", b"kelp"), "damaged"),
        (b"<html>Not found</html>", "neither a zip nor a folder"),
        (b"", "neither a zip nor a folder"),
    ]:
        archive.write_bytes(data)
        fault = refused(archive)
        assert fault["code"] == "bad-archive"
        assert words in fault["message"]

    write(tmp_path / "damp", DAMP)
    subprocess.run(["zip", "-qr", "-P", "word", "locked.zip", "damp"], check=True, cwd=tmp_path)
    assert "encrypted" in refused(tmp_path / "locked.zip")["message"]
    os.mkfifo(tmp_path / "pipe")
    assert refused(tmp_path / "pipe")["code"] == "bad-archive"


def test_there_must_be_exactly_one_plugin(make_zip, refused, meadow, tmp_path):
    for nothing in (make_zip({"a/notes.txt": ""}), meadow, tmp_path / "absent.zip", "absent"):
        assert refused(nothing)["code"] == "missing-plugin"
    fault = refused(make_zip(under("all/a/", manifest("a")) | under("all/b/", manifest("b"))))
    assert fault["code"] == "several-plugins"
    assert "a, b" in fault["message"]


@pytest.mark.parametrize(
    "entries",
    [
        [("../out", "")],
        [("damp/a/../../../out", "")],
        [("damp\\..\\..\\out", "")],
        [("{tmp}/out", "")],
        [("C:\\out", "")],
        [("damp/./kit.yaml", "id: other")],
        [("damp/kit.yaml/below", "")],
        [("damp/patches", "")],
        [(link("damp/way"), "{tmp}")],
        [(link("damp/way"), "../beside"), ("beside", "")],
        [(link("damp/way"), "patches"), ("damp/way/more.yaml", "")],
        [("damp/way/more.yaml", ""), (link("damp/way"), "patches")],
        [(link("damp/.top"), "."), (link("damp/way"), ".top/..")],
        [(link("damp/way"), "way")],
        [(link("damp/patches/up"), "..")],
    ],
)
def test_no_entry_reaches_outside_or_hides_another(make_zip, refused, tmp_path, entries):
    def placed(part):
        return part.format(tmp=tmp_path) if isinstance(part, str) else part

    archive = make_zip(under("damp/", DAMP), *(map(placed, entry) for entry in entries))
    assert refused(archive)["code"] == "unsafe-path"


def test_a_folder_may_hold_no_link_out_and_no_pipe(refused, tmp_path):
    source = write(tmp_path / "damp", DAMP)
    write(tmp_path, {"private": "mine"})
    for target in ("../private", tmp_path / "private", tmp_path):
        (source / "way").symlink_to(target)
        fault = refused(source)
        assert (fault["code"], fault["file"]) == ("unsafe-path", str(source / "way"))
        (source / "way").unlink()
    os.mkfifo(source / "pipe")
    assert refused(source)["code"] == "unsafe-path"


@pytest.mark.parametrize("path", ["damp", "damp.zip"])
def test_a_link_within_the_plugin_becomes_a_copy(kithost, meadow, tmp_path, path):
    source = write(tmp_path / "damp", DAMP | {"target/release/made": "built"})
    (source / "made").symlink_to(source / "target/release/made" if path == "damp" else "all/made")
    (source / "all").symlink_to("patches/../target/release")
    subprocess.run(["zip", "-qry", "damp.zip", "damp"], check=True, cwd=tmp_path)
    kithost("plugin", "add", meadow, tmp_path / path)
    assert files_in(meadow / "plugins/damp") == DAMP | {"made": "built", "all/made": "built"}


@pytest.mark.parametrize("name", ["../out", "a/b", "..", "''", ".hidden", "mod.bak"])
def test_the_id_must_make_a_safe_folder(make_zip, refused, name):
    archive = make_zip(under("top/", manifest(name)))
    fault = refused(archive)
    assert (fault["code"], fault["file"], fault["line"]) == (
        "bad-name",
        f"{archive}/top/kit.yaml",
        1,
    )


def small_files_only():
    resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))


def test_the_size_limit_holds_whatever_the_headers_say(make_zip, refused, tmp_path):
    archive = make_zip(DAMP | {"zeros": bytes(4 << 20)})
    source = write(tmp_path / "damp", DAMP | {"hole": ""})
    os.truncate(source / "hole", GIB)
    # A refusal that came only after unpacking would be for the system's limit instead.
    for large in (claim_size(archive, GIB), source):
        fault = refused(large, preexec_fn=small_files_only)
        assert fault["code"] == "limit-exceeded"
        assert "1 GiB" in fault["message"]
    assert refused(claim_size(archive, 100), preexec_fn=small_files_only)["code"] == "bad-archive"


def test_many_files_all_arrive(kithost, make_zip, meadow):
    files = DAMP | {f"content/assets/damp/{index}.txt": str(index) for index in range(200)}
    kithost("plugin", "add", meadow, make_zip(files))
    assert files_in(meadow / "plugins/damp") == files


def test_entries_and_depth_are_bounded(make_zip, refused):
    many = {f"{index}/" + "a/" * 50: "" for index in range(2000)}
    assert "100000 files" in refused(make_zip(DAMP | many))["message"]
    assert "64 levels" in refused(make_zip(DAMP | {"a/" * 70: ""}))["message"]
    doubling = [(link(f"{level}/{way}"), f"../{level + 1}") for level in range(30) for way in "ab"]
    assert refused(make_zip(DAMP | {"30/end": ""}, *doubling))["code"] == "limit-exceeded"


@pytest.mark.parametrize("old", [None, manifest("damp", version="0.9.0")])
def test_a_failure_at_any_step_changes_nothing(add, make_zip, refused, meadow, old):
    if old:
        add(old)
    large = make_zip(DAMP | {"zeros": bytes(2 << 20)})
    assert refused(large, preexec_fn=small_files_only)["code"] == "unwritable-file"
    # The folder is in place by the time that game.yaml is found to be read-only.
    game = meadow / "game.yaml"
    game.write_text(game.read_text().replace("[damp]", "[]").replace("- damp", "[]"))
    game.chmod(0o444)
    assert refused(make_zip(DAMP))["code"] == "unwritable-file"


def test_what_a_killed_command_left_is_cleared(add, meadow):
    beyond_any_process = 1 << 23
    left = write(meadow / f".kithost-plugin-{beyond_any_process}", {"plugin/half": ""})
    in_use = write(meadow / f".kithost-plugin-{os.getpid()}", {"plugin/half": ""})
    add(DAMP)
    assert (left.exists(), in_use.exists()) == (False, True)


def test_an_upgrade_replaces_all_and_keeps_its_place(add, meadow, loaded):
    add(DAMP)
    add(manifest("later"))
    listing = (meadow / "game.yaml").read_text()
    new = manifest("damp", version="2.0.0")
    assert add(new)["replaced"] == "1.0.0"
    installed = under("damp/", new) | under("later/", manifest("later"))
    assert files_in(meadow / "plugins") == installed | under(".removed/damp-1.0.0/", DAMP)
    assert (meadow / "game.yaml").read_text() == listing
    assert loaded() == ["damp", "later"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("plugins: [a]  # Mine.\r\n", "plugins: [a, damp]  # Mine.\r\n"),
        ("plugins:\r\n  - a  # Mine.\r\n", "plugins:\r\n  - a  # Mine.\r\n  - damp\r\n"),
        ("plugins: [{id: a}]\r\n", "plugins: [{id: a}, damp]\r\n"),
        ("", "plugins: [damp]\r\n"),
    ],
)
def test_the_listing_keeps_its_layout(kithost, add, meadow, before, after):
    write(meadow / "plugins/a", manifest("a"))
    start = "# A game.\r\nid: meadow\r\nkits: {weather: {}}\r\n"
    (meadow / "game.yaml").write_bytes((start + before).encode())
    add(DAMP)
    assert (meadow / "game.yaml").read_bytes().decode() == start + after
    kithost("plugin", "remove", meadow, "damp")
    assert (meadow / "game.yaml").read_bytes().decode() == start + before


@pytest.mark.parametrize("path", ["plugins/damp", "plugins/damp/kit.yaml", "damp"])
def test_a_plugin_that_is_in_place_is_only_listed(kithost, meadow, loaded, path):
    before = tree(write(meadow / "plugins/damp", DAMP | LITTER))
    for has_changed in (True, False):
        assert kithost.json("plugin", "add", ".", path, cwd=meadow)["changed"] is has_changed
    assert tree(meadow / "plugins/damp") == before
    assert loaded() == ["damp"]


def test_an_upgrade_deletes_neither_its_own_source_nor_a_working_copy(refused, make_zip, meadow):
    old = write(meadow / "plugins/damp", DAMP | under("next/", DAMP))
    assert refused(old / "next")["code"] == "would-lose-files"
    assert refused(shutil.move(make_zip(DAMP), old))["code"] == "would-lose-files"
    write(old, {".git/HEAD": ""})
    assert refused(make_zip(DAMP))["code"] == "would-lose-files"


@pytest.mark.parametrize("sign", [".git/HEAD", "build/CMakeCache.txt", "target/CACHEDIR.TAG"])
def test_remove_spares_a_folder_that_someone_works_in(kithost, meadow, sign):
    folder = write(meadow / "plugins/damp", DAMP | {sign: ""})
    kithost("plugin", "add", meadow, folder)
    before = tree(folder)
    assert kithost.json("plugin", "remove", meadow, "damp")["changed"]
    assert tree(folder) == before


def test_a_plugin_that_would_not_load_is_refused(add, make_zip, refused):
    faulty = DAMP | {"patches/wet.yaml": "\n" + DAMP["patches/wet.yaml"].replace("9", "lots")}
    for _ in ("new", "as an upgrade"):
        archive = make_zip(under("damp/", faulty))
        fault = refused(archive)
        assert (fault["code"], fault["line"]) == ("wrong-type", 2)
        assert fault["file"] == f"{archive}/damp/patches/wet.yaml"
        add(DAMP)


def test_a_fault_is_refused_though_the_old_version_had_it(add, make_zip, refused, meadow):
    add(DAMP)
    faulty = DAMP | {"patches/wet.yaml": "- {"}
    write(meadow / "plugins/damp", faulty)
    assert refused(make_zip(faulty))["code"] == "syntax"
    add(manifest("unrelated"))


def test_an_upgrade_says_which_other_plugin_it_stops(add, loaded):
    add(DAMP)
    add(manifest("damper", "requires: {damp: ^1.0}"))
    (warning,) = add(manifest("damp", version="2.0.0"))["diagnostics"]
    assert warning["code"] == "version-mismatch"
    assert "damper" in warning["message"]
    assert loaded() == ["damp"]


def test_a_folder_that_was_unpacked_by_hand_is_known_by_its_id(kithost, add, refused, meadow):
    write(meadow / "plugins/damp-0.9", manifest("damp", version="0.9.0"))
    write(meadow / "plugins/taken", manifest("other"))
    assert add(DAMP)["replaced"] == "0.9.0"
    assert sorted(os.listdir(meadow / "plugins")) == [".removed", "damp", "taken"]
    assert refused(write(meadow.parent / "new", manifest("taken")))["code"] == "would-lose-files"
    assert refused("taken", "remove")["code"] == "missing-plugin"
    kithost("plugin", "remove", meadow, "other")
    assert sorted(os.listdir(meadow / "plugins")) == [".removed", "damp"]
    assert sorted(os.listdir(meadow / "plugins/.removed")) == ["damp-0.9-0.9.0", "taken-1.0.0"]


def test_a_bundled_plugin_is_only_listed_and_never_deleted(kithost, meadow, build_dir, tmp_path):
    # The command finds what is bundled from its own place.
    home = tmp_path / "home"
    bundled = write(home / "lib/kithost/plugins/damp", DAMP)
    (home / "lib/kithost/kits").symlink_to(build_dir / "lib/kithost/kits")
    (home / "bin").mkdir()
    kithost = type(kithost)(shutil.copy(kithost.path, home / "bin"))
    before = tree(meadow)
    for name in ("damp", bundled):
        assert kithost.json("plugin", "add", meadow, name)["bundled"] is True
        assert "damp" in (meadow / "game.yaml").read_text()
        assert not (meadow / "plugins").exists()
        kithost("plugin", "remove", meadow, "damp")
        assert (tree(meadow), files_in(bundled)) == (before, DAMP)


def test_a_missing_dependency_is_a_warning(add, loaded):
    answer = add(manifest("damper", "requires: {damp: ^1.0}"))
    assert {each["severity"] for each in answer["diagnostics"]} == {"warning"}
    assert any("plugin add" in each.get("hint", "") for each in answer["diagnostics"])
    assert answer["needs"] == ["damp"]
    assert add(DAMP)["diagnostics"] == []
    assert loaded() == ["damp", "damper"]


def test_native_code_is_copied_and_never_looked_into(kithost, meadow, tmp_path):
    files = manifest("raw", "library: raw\nabi: '1.0'")
    files |= {"build/raw.so": "no library at all", "build/libhelp.so.1": "nor this"}
    source = write(tmp_path / "raw", files | {"build/Makefile": ""})
    said = kithost("plugin", "add", meadow, source)
    assert "only with your trust" in said.stdout
    assert f"kithost plugin trust {meadow} raw" in said.stdout
    assert files_in(meadow / "plugins/raw") == files
    assert not (tmp_path / "config").exists()

    # Once it is trusted, to look into it would be to find that it is no library.
    kithost("plugin", "trust", meadow, "raw")
    answer = kithost.json("plugin", "add", meadow, source)
    assert (answer["native"], answer["trusted"], answer["diagnostics"]) == (True, True, [])


def test_a_native_plugin_is_checked_but_for_its_code(make_zip, refused):
    files = manifest("raw", "library: raw\nabi: '1.0'")
    assert refused(make_zip(files))["code"] == "missing-library"
    files |= {"raw.so": "", "patches/a.yaml": "{target: weather/wether, merge: {}}"}
    assert refused(make_zip(files))["code"] == "dangling-reference"


def test_remove_unlists_and_moves_aside(kithost, add, meadow, loaded, refused):
    add(DAMP)
    add(manifest("other"))
    assert "saves keep" in kithost("plugin", "remove", meadow, "damp").stdout
    assert sorted(os.listdir(meadow / "plugins")) == [".removed", "other"]
    assert loaded() == ["other"]
    for name in ("damp", "../content", "..", "other/", ""):
        assert refused(name, "remove")["code"] == "missing-plugin"


def test_no_edited_folder_is_lost_and_each_can_be_added_again(kithost, add, meadow, loaded):
    add(DAMP)
    write(meadow / "plugins/damp", {"notes": "first", ".hidden": "too"})
    first = add(DAMP)["movedTo"]
    write(meadow / "plugins/damp", {"notes": "second"})
    removed = kithost.json("plugin", "remove", meadow, "damp")
    aside = meadow / "plugins/.removed"
    assert (first, removed["movedTo"]) == (str(aside / "damp-1.0.0"), str(aside / "damp-1.0.0_2"))
    assert files_in(aside / "damp-1.0.0") == DAMP | {"notes": "first", ".hidden": "too"}
    assert files_in(aside / "damp-1.0.0_2") == DAMP | {"notes": "second"}
    assert (removed["deleted"], loaded()) == (None, [])

    kithost("plugin", "add", meadow, removed["movedTo"])
    assert (loaded(), (meadow / "plugins/damp/notes").read_text()) == (["damp"], "second")
    assert str(aside / "damp-1.0.0_3") in kithost("plugin", "add", meadow, first).stdout


def test_a_refused_upgrade_sets_nothing_aside(add, refused, meadow, tmp_path):
    add(DAMP)
    faulty = write(
        tmp_path / "new", DAMP | {"patches/a.yaml": "{target: weather/wether, merge: {}}"}
    )
    fault = refused(faulty)
    assert (fault["code"], fault["file"]) == ("dangling-reference", str(faulty / "patches/a.yaml"))
    (meadow / "plugins/.removed").symlink_to(tmp_path / "new")
    assert refused(tmp_path / "source")["code"] == "unwritable-file"
    assert refused("damp", "remove")["code"] == "unwritable-file"


def test_a_listing_that_was_mistyped(kithost, add, meadow, refused):
    add(DAMP)
    start = "id: meadow\nkits: {weather: {}}\n"
    (meadow / "game.yaml").write_text(start + "plugins: {damp: {}}\n")
    assert refused("damp")["code"] == refused("damp", "remove")["code"] == "wrong-type"
    (meadow / "game.yaml").write_text(start + "plugins: [{id: damp, config: {a: 1}}, damp]\n")
    assert kithost.json("plugin", "remove", meadow, "damp")["config"] == {"a": 1}
    assert (meadow / "game.yaml").read_text() == start


def test_remove_names_those_that_need_it(kithost, add, meadow, refused):
    add(DAMP)
    for name, relation in [("b", "requires"), ("c", "requires"), ("d", "optional")]:
        add(manifest(name, relation + ": {damp: '*'}"))
    fault = refused("damp", "remove")
    assert fault["code"] == "plugin-needed"
    assert fault["message"].endswith("b, c")
    for name in ("b", "c", "damp"):
        kithost("plugin", "remove", meadow, name)


@pytest.mark.parametrize("remains", [{}, {"kit.yaml": "{"}])
def test_a_broken_plugin_can_be_removed(kithost, add, meadow, remains):
    add(DAMP)
    shutil.rmtree(meadow / "plugins/damp")
    write(meadow / "plugins/damp", remains)
    assert kithost.json("plugin", "remove", meadow, "damp")["diagnostics"] == []
    assert not (meadow / "plugins/damp").exists()
    kithost("check", meadow)


@pytest.mark.parametrize("place", ["plugins", "plugins/damp", "plugins/damp/way", None])
def test_remove_deletes_nothing_through_a_link_and_no_working_copy(
    kithost, add, meadow, tmp_path, loaded, place
):
    add(DAMP)
    mine = write(meadow / "plugins/damp", {"way/notes": "mine", **({} if place else LITTER)})
    if place:
        mine = (meadow / place).rename(tmp_path / "mine")
        (meadow / place).symlink_to(mine)
    before = tree(mine)
    kithost("plugin", "remove", meadow, "damp")
    assert tree(mine) == before
    assert loaded() == []


def test_an_upgrade_replaces_a_link_and_writes_through_none(add, refused, meadow, tmp_path):
    mine = write(tmp_path / "mine/damp", DAMP | LITTER)
    before = tree(mine)
    (meadow / "plugins").symlink_to(mine.parent)
    assert refused(write(tmp_path / "new", DAMP))["code"] == "unsafe-path"
    (meadow / "plugins").unlink()
    (meadow / "plugins").mkdir()
    (meadow / "plugins/damp").symlink_to(mine)
    add(DAMP)
    assert files_in(meadow / "plugins") == under("damp/", DAMP)
    assert tree(mine) == before
