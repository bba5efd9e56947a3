"""The safe Rust API, through the kit in tests/rust/sampler, and 1.0's raw bindings."""

import json
import os
import re
import shutil
import subprocess

import kithost
import pytest
from support import BUILD, ROOT, command_json

INCLUDE_API = 'mod kit { include!(concat!(env!("OUT_DIR"), "/api.rs")); } use kit::*;'

pytestmark = pytest.mark.skipif(not shutil.which("rustc"), reason="needs rustc")


def rustc(out, *options):
    """Gives its errors and warnings."""
    result = subprocess.run(
        ["rustc", "--edition=2021", "--error-format=json", "--out-dir", out, *options],
        env=os.environ | {"OUT_DIR": str(out), "KITHOST_RUST": str(ROOT / "sdk/rust")},
        capture_output=True,
        text=True,
    )
    messages = [each for each in map(json.loads, result.stderr.splitlines()) if each["spans"]]
    assert messages or result.returncode == 0, result.stderr
    return messages


def generate(kit, library, out):
    subprocess.run([BUILD / "bin/kithost-generate", kit, library, out, kit.parent], check=True)


def build(name, library, source, folder):
    kit = shutil.copytree(ROOT / "tests/rust" / name, folder / name)
    generate(kit, library, kit)
    messages = rustc(kit, "--crate-type=cdylib", "--crate-name", library, kit / source)
    assert [each["rendered"] for each in messages] == []
    return kit


@pytest.fixture(scope="module")
def sampler(tmp_path_factory):
    return build("sampler", "sampler", "src/lib.rs", tmp_path_factory.mktemp("rust"))


@pytest.fixture
def game(open_game, sampler):
    return open_game(sampler / "tests/game", kit_paths=[sampler])


def refusal_of(game, verb, /, *primary, **args):
    with pytest.raises(kithost.Refused) as refused:
        game.call(verb, *primary, **args)
    return refused.value.code


def test_queries_filter_and_write(game):
    assert len(set(game.call("populate"))) == 4
    game.step(3)
    assert game.call("survey") == "0 2 None; 13 2 Some(1.0); 26 2 Some(2.0)"


def test_a_loop_may_spawn_call_and_write_to_its_own_row(game):
    game.call("populate")
    game.call("rearrange")
    assert (
        game.call("survey") == "0 -1 Some(5.0); 20 -1 Some(1.0); 40 -1 Some(2.0); 60 -1 Some(1.0)"
    )


def test_texts_lists_and_values_cross_both_ways(game):
    extra = {"a": [1, 2.5, "ß", None], "b": {"c": True}}
    slots = [{"title": "plain", "total": 303}]
    packed = {"label": "säck", "slots": slots, "extra": extra, "gaveExtra": True}
    assert game.call("pack", label="säck", extra=extra) == packed
    assert game.call("pack", label="") == packed | {"label": "", "extra": None, "gaveExtra": False}


def test_a_kit_handles_the_hook_that_it_is_asking(game):
    assert (game.call("trade", "apple"), game.call("is_heavy")) == ("10 fair", False)
    assert (game.call("trade", "pear"), game.call("is_heavy")) == ("20 fair for a pear", True)
    assert refusal_of(game, "trade", "plum") == "cancelled"
    assert game.get("sampler.grams") == 30


def test_a_timer_is_cancelled_and_another_fires_in_a_fork(game):
    assert (game.call("ring", 2), game.call("ring", 5)) == (2, 5)
    twin = game.fork()
    heard = twin.watch("heard")
    twin.step(9)
    assert [each.data for each in heard] == [{"words": "héllo", "tick": 4}]
    assert twin.get("sampler.motto") == 'a "b"\nhéllo'


def test_it_reads_config_content_and_dependencies_and_keeps_its_own_bytes(game):
    game.call("trade", "apple")
    game.step(25)
    assert game.fork().call("describe") == (
        '(None, 10, ["red", "heavy"], ["finished"], 4, false, true, Integer(10), Integer(7), 2, 3)'
    )
    assert game.get("sampler.scenes") == 1


def test_draws_follow_their_weights_and_ranges(game):
    rolls = [game.call("roll") for _ in range(100)]
    assert {each["ore"] for each in rolls} == {"iron"}
    assert {each["die"] for each in rolls} == {1, 2, 3, 4, 5, 6}
    assert 0 <= min(each["unit"] for each in rolls) < 0.2
    assert 0.8 < max(each["unit"] for each in rolls) < 1


def test_any_verb_can_be_called_by_name(game):
    date = {"year": 1, "season": "spring", "day": 1, "tickInDay": 0}
    assert game.call("relay", verb="get_date") == date
    packed = game.call("relay", verb="pack", args={"label": "x"})
    assert (packed["slots"], packed["gaveExtra"]) == ([{"title": "plain", "total": 303}], False)
    assert refusal_of(game, "relay", verb="trade", args={"item": "plum"}) == "cancelled"
    assert refusal_of(game, "relay", verb="steal") == "unknown-verb"
    for args in ({}, {"delay": 10}, {"delay": 1, "dealy": 1}):
        assert refusal_of(game, "relay", verb="ring", args=args) == "invalid-argument"


def test_trigonometry_has_the_bits_of_the_cpp_sdks(game):
    expected = {
        (0.3, 2): [0.29552020666133955, 0.95533648912560598, 1.4219063791853994],
        (2, -0.7): [0.90929742682568171, -0.41614683654714241, -0.33667481938672716],
        (-3.5, -3): [0.35078322768961984, -0.93645668729079634, -2.4329663814621227],
        (-777777.7, 5e5): [-0.86259660985761166, 0.50589236865380283, 2.5702551282687987],
        (5, 1): [-0.95892427466313845, 0.2836621854632263, 0.19739555984988078],
    }
    assert {(x, y): game.call("angles", x=x, y=y) for x, y in expected} == expected


def test_compile_reports_a_fault_at_its_line(sampler, tmp_path):
    folder = shutil.copytree(sampler / "tests/game", tmp_path / "game")
    (folder / "content/ores/tin.yaml").write_text("tags: []\nweight: -1\n")
    (fault,) = command_json("check", folder, "--kit-path", sampler)["diagnostics"]
    assert (fault["code"], fault["line"], fault["column"]) == ("negative-weight", 2, 9)
    assert fault["file"].endswith("tin.yaml")


def test_compile_services_are_called_and_keep_a_values_place(open_game, sampler, tmp_path):
    patron = build("patron", "patron", "lib.rs", sampler.parent)
    folder = shutil.copytree(sampler / "tests/game", tmp_path / "game")
    kits = (folder / "game.yaml").read_text() + "  game.engine: {}\n"

    def open_with(expression):
        (folder / "game.yaml").write_text(f"{kits}  patron: {{config: {{sum: {expression}}}}}\n")
        return open_game(folder, kit_paths=[sampler, patron])

    game = open_with("=6 * 7")
    assert game.call("work_out") == 42
    assert '["patron", "finished"]' in game.call("describe")
    with pytest.raises(kithost.Error) as refused:
        open_with("=6 *")
    assert (refused.value.code, refused.value.diagnostics[0].line) == ("bad-expression", 7)


def test_it_migrates_an_older_save(open_game, sampler, tmp_path):
    (tmp_path / "old/kits/sampler").mkdir(parents=True)
    shutil.copy(sampler / "tests/game/game.yaml", tmp_path / "old")
    manifest = "{id: sampler, version: 1.2.0, state: {kilos: {type: f32, default: 1.5}}}"
    (tmp_path / "old/kits/sampler/kit.yaml").write_text(manifest)
    open_game(tmp_path / "old").save(tmp_path / "old.save")
    game = open_game(sampler / "tests/game", kit_paths=[sampler], load=tmp_path / "old.save")
    assert (game.get("sampler.grams"), game.get("sampler.motto")) == (1500, "1.2.0")


@pytest.mark.parametrize(
    ("how", "words"),
    [
        ("panic", "oh dear"),
        ("panic-in-loop", "lost my place"),
        ("panic-in-edit", "divide by zero"),
        ("panic-in-callee", "oh dear"),
        ("panic-with-number", "not a text"),
        ("misuse", "no number is below zero"),
        ("alias", "a field of sampler.position twice"),
        ("trespass", "for that kit alone"),
    ],
)
def test_a_panic_or_misuse_stops_only_its_own_world(game, how, words):
    game.call("populate")
    twin = game.fork()
    with pytest.raises(kithost.Error, match=f"sampler.*blunder.*{words}") as stopped:
        twin.call("blunder", how)
    assert stopped.value.code == "kit-failed"
    assert game.call("trade", "apple") == "10 fair"


def test_it_is_certified(sampler):
    answer = command_json("kit", "verify", sampler, "--ticks", 200)
    assert answer["diagnostics"] == []
    assert {each["status"] for each in answer["checks"]} == {"passed"}


@pytest.mark.parametrize("name", ["borrows", "types"])
def test_unsound_code_does_not_compile(sampler, name):
    text = (ROOT / f"tests/rust/misuse/{name}.rs").read_text()
    (sampler / f"{name}.rs").write_text(text + INCLUDE_API)
    marked = {
        (number, found[1])
        for number, line in enumerate(text.splitlines(), 1)
        if (found := re.search(r"// (E\d+|lifetime)$", line))
    }
    errors = {
        (span["line_start"], each["code"]["code"] if each["code"] else "lifetime")
        for each in rustc(sampler, "--crate-type=lib", "--emit=metadata", sampler / f"{name}.rs")
        for span in each["spans"]
        if each["level"] == "error" and span["is_primary"]
    }
    assert errors >= marked
    assert {line for line, _ in errors} == {line for line, _ in marked}


def test_every_bundled_manifest_gives_an_api_that_compiles(tmp_path):
    everything = {path.parent.name: "*" for path in ROOT.glob("kits/*/kit.yaml")}
    manifest = {"id": "all", "version": "1.0.0", "library": "all", "abi": "1.1"}
    (tmp_path / "kit.yaml").write_text(json.dumps(manifest | {"requires": everything}))
    generate(tmp_path, "all", tmp_path)
    (tmp_path / "all.rs").write_text(f"{INCLUDE_API} pub fn f(_: game_engine::Transform) {{}}")
    messages = rustc(tmp_path, "--crate-type=lib", "--emit=metadata", tmp_path / "all.rs")
    assert [each["rendered"] for each in messages] == []


def test_the_template_and_the_moon_have_no_unsafe_code():
    files = [*ROOT.glob("sdk/templates/rust/*/*.rs"), *ROOT.glob("plugins/moon/src/*.rs")]
    assert len(files) >= 3
    assert [file for file in files if re.search("unsafe|extern", file.read_text())] == []


def test_the_general_codes_are_those_of_the_cpp_sdk():
    rust, cpp = (
        re.findall(r'= "(.*)";', (ROOT / "sdk" / file).read_text())
        for file in ("rust/codes.rs", "cpp/kithost/sdk/codes.hpp")
    )
    assert rust == cpp != []


def test_the_raw_bindings_have_each_function_of_the_abi_in_its_place():
    headers = "".join(file.read_text() for file in ROOT.glob("abi/kithost/abi/*.h"))
    rust = (ROOT / "sdk/rust/abi.rs").read_text()
    bound = dict(re.findall(r"pub struct (\w+) \{(.*?)\n\}", rust, re.DOTALL))
    declared = dict(re.findall(r"typedef struct (\w+) \{(.*?)\n\}", headers, re.DOTALL))
    assert bound.keys() == declared.keys()
    for name, body in declared.items():
        functions = re.findall(r"pub (\w+):\s+(?:Option<\s*)?unsafe", bound[name])
        assert functions == re.findall(r"\(\*(\w+)\)\(", body), name


def test_a_kit_on_the_raw_bindings_of_1_0_still_builds_and_runs(open_game, tmp_path):
    kit = build("raw", "my_kit", "lib.rs", tmp_path)
    game = open_game(ROOT / "sdk/templates/common/tests/game", kit_paths=[kit])
    game.step(60)
    assert (game.call("take", 3), refusal_of(game, "take", 3)) == (1, "too-few")
