"""`kithost kit verify`: a good kit passes, and each bad kit fails the right check."""

import shutil

import pytest

RENEWING = ["save-load", "fork", "reload", "every-tick", "long-run"]
COMPARISONS = ["two-runs", "side-by-side", *RENEWING, "settings"]


def named(answer, status):
    return [check["name"] for check in answer["checks"] if check["status"] == status]


def message(answer, name):
    (check,) = (check for check in answer["checks"] if check["name"] == name)
    return check["message"]


def codes(answer):
    return [each["code"] for each in answer["diagnostics"]]


def files(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def data_kit(folder, more=""):
    folder.mkdir(parents=True)
    (folder / "kit.yaml").write_text(f"id: {folder.name}\nversion: 1.0.0\nsummary: Data.\n{more}")
    return folder


@pytest.fixture
def verify(kithost):
    def run(kit, *more, **options):
        return kithost.json("kit", "verify", kit, "--ticks", 150, *more, **options)

    return run


@pytest.mark.parametrize(
    ("kit", "failed", "said"),
    [
        (
            "bad_global",
            ["side-by-side", "save-load", "fork", "reload", "long-run"],
            ["bad_global: state.count", "older of two worlds"],
        ),
        ("bad_static", ["two-runs"], ["at tick 0", "state.count: 1 -> 151", "second run"]),
        ("bad_member", RENEWING, ["bad_member: state.count", "after a save and load"]),
        (
            "bad_clock",
            ["imports", "two-runs"],
            ["at tick 0", "bad_clock: state.count", "another process"],
        ),
        (
            "bad_rand",
            ["imports", "two-runs"],
            ["at tick 0", "bad_rand: state.count", "another process"],
        ),
        ("bad_refusal", ["refusals"], ['spend {"amount":', "too-much", "state.count"]),
        ("bad_query", ["verbs"], ["bad_query.peek", "is a query", "state.count"]),
        ("bad_crash", ["verbs"], ["SIGABRT", "in verb pick", '{"slot":100000}']),
        ("bad_export", ["exports"], ["stowaway"]),
        ("bad_imports", ["imports"], ["clock (time)", "(getenv)", "(powf, sin)"]),
        ("bad_unload", ["unloads"], ["still loaded"]),
    ],
)
def test_a_bad_kit_fails_the_right_checks(verify, fixture_kits, kit, failed, said):
    answer = verify(fixture_kits / kit, status=1)
    assert named(answer, "failed") == failed
    assert named(answer, "not-exercised") == (COMPARISONS[1:] if "two-runs" in failed else [])
    told = message(answer, "two-runs" if "two-runs" in failed else failed[0])
    assert [words for words in said if words not in told] == []
    assert codes(answer) == ["verify-failed"] * len(failed)
    assert all(each["hint"] for each in answer["diagnostics"])


@pytest.fixture
def subtle(fixture_kits, make_game, tmp_path):
    """Gives the arguments that verify a copy of bad_subtle, with one of its faults."""
    kit = shutil.copytree(fixture_kits / "bad_subtle", tmp_path / "bad_subtle")
    return lambda fault: [
        kit,
        "--game",
        make_game(f"{{bad_subtle: {{config: {{fault: {fault}}}}}}}"),
    ]


@pytest.fixture
def old_save(kithost, build_dir, make_game, subtle, tmp_path):
    save = tmp_path / "bad_subtle/tests/saves/1.0.save"
    older = ["--kit-path", build_dir / "test-kit-builds/bad_subtle"]
    kithost("run", make_game("{bad_subtle: {}}"), *older, "--ticks", 7, "--save", save)
    return save


@pytest.mark.parametrize(
    ("fault", "check", "said"),
    [
        ("brief", "every-tick", "at tick 101"),
        ("late", "long-run", "state.count"),
        ("setting", "settings", '{"loud":true}'),
        ("setting-at-start", "settings", "state.marks: 0 -> 1"),
        ("explaining", "settings", "while explaining"),
        ("migrate-ignores", "saves", "no place for this saved data: state.total"),
        ("migrate-wipes", "saves", "none of the kit's saved data is left"),
    ],
)
def test_a_subtle_fault_is_found(verify, subtle, old_save, fault, check, said):
    answer = verify(*subtle(fault), status=1)
    # A check that stops at random moments may happen to meet a brief fault too.
    assert [name for name in named(answer, "failed") if fault != "brief" or name == check] == [
        check
    ]
    assert said in message(answer, check)


def test_an_old_save_exercises_migrate_and_may_say_what_it_must_hold(verify, subtle, old_save):
    old_save.with_suffix(".yaml").write_text("bad_subtle.count: 7\n")
    answer = verify(subtle("none")[0])  # With no game, the made-up one takes the save's id.
    assert (named(answer, "passed")[-1], answer["notExercised"]) == ("saves", [])
    answer = verify(*subtle("migrate-forgets"), status=1)
    assert "bad_subtle.count is 0, and should be 7" in message(answer, "saves")


def test_a_hang_is_named_and_the_rest_go_on(verify, fixture_kits):
    answer = verify(fixture_kits / "bad_hang", "--hang-timeout", 2, status=1)
    assert named(answer, "failed") == ["verbs"]
    assert "hung" in message(answer, "verbs")
    assert 'bad_hang.say {"words":""}' in message(answer, "verbs")
    assert set(COMPARISONS) <= set(named(answer, "passed"))


def test_a_verb_that_stops_the_world_fails(verify, fixture_kits):
    answer = verify(fixture_kits / "plain_c", status=1)
    assert "verbs" in named(answer, "failed")
    assert "kit plain_c failed in verb" in message(answer, "verbs")


def test_hard_arguments_are_found_and_rightful_changes_are_not_blamed(verify, fixture_kits):
    answer = verify(fixture_kits / "picky")
    assert named(answer, "passed")[-2:] == ["verbs", "refusals"]
    assert "could not be told" in message(answer, "refusals")
    assert answer["notExercised"] == ["verb complain"]
    succeeded = {each["name"] for each in answer["callbacks"] if each["successes"] > 0}
    assert succeeded == {"arrange", "touch", "toss", "tally.add", "complaint"}


def test_people_get_a_line_for_each_check_and_what_was_not_exercised(kithost, fixture_kits):
    lines = kithost("kit", "verify", fixture_kits / "picky", "--ticks", 50).stdout.splitlines()
    checks = ["manifest", "exports", "imports", "unloads", *COMPARISONS, "verbs", "refusals"]
    assert [line.split()[:2] for line in lines[1:15]] == [["pass", check] for check in checks]
    assert lines[-1] == "picky: 14 passed, 0 failed, 1 not exercised: verb complain"


def test_a_seed_gives_one_script(verify):
    first, again, other = (verify("calendar", "--seed", seed) for seed in (3, 3, 4))
    assert first == again
    assert first["callbacks"] != other["callbacks"]


def test_a_library_of_another_version_fails_the_manifest(verify, fixture_kits, tmp_path):
    manifest = shutil.copytree(fixture_kits / "picky", tmp_path / "picky") / "kit.yaml"
    manifest.write_text(manifest.read_text().replace("1.0.0", "1.0.1"))
    answer = verify(manifest.parent, status=1)
    assert named(answer, "failed") == ["manifest"]
    assert codes(answer) == ["stale-library", "verify-failed"]


def test_a_kit_without_its_library_passes_nothing(verify, source_dir):
    answer = verify(source_dir / "tests/fixtures/picky", status=1)
    assert (named(answer, "failed"), named(answer, "passed")) == (["manifest"], [])
    assert codes(answer) == ["missing-library", "verify-failed"]


def test_a_kit_that_needs_content_is_told_of_game(verify, bundled_kits, meadow, tmp_path):
    ignore = shutil.ignore_patterns("tests")
    kit = shutil.copytree(bundled_kits / "weather", tmp_path / "mine/weather", ignore=ignore)
    answer = verify(kit, status=1)
    assert codes(answer) == ["missing-table", "verify-failed"]
    assert "--game" in answer["diagnostics"][1]["hint"]
    assert named(answer, "passed") == []
    assert verify(kit, "--game", meadow)["notExercised"] == []


def test_a_game_gains_the_kit_and_nothing_is_left_behind(verify, fixture_kits, meadow, tmp_path):
    before = files(meadow)
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    answer = verify(fixture_kits / "picky", "--game", meadow, env={"TMPDIR": scratch})
    assert "verbs" in named(answer, "passed")
    assert files(meadow) == before
    assert files(scratch) == {}


def test_a_folder_wins_over_the_games_own_kit(verify, fixture_kits, make_game):
    game = make_game("{bad_export: {}}")
    data_kit(game / "kits/bad_export")
    assert named(verify("bad_export", "--game", game), "passed") == ["manifest", *COMPARISONS]
    answer = verify(fixture_kits / "bad_export", "--game", game, status=1)
    assert named(answer, "failed") == ["exports"]


def test_a_dependency_beside_the_kit_is_found_and_its_crash_is_not_the_kits(
    verify, fixture_kits, tmp_path
):
    shutil.copytree(fixture_kits / "bad_crash", tmp_path / "bad_crash")
    answer = verify(data_kit(tmp_path / "bystander", 'requires: {bad_crash: "^1.0"}'))
    assert codes(answer) == ["verify-other-kit"]
    assert named(answer, "passed") == ["manifest", *COMPARISONS]


def test_a_fault_in_the_game_points_at_the_real_file(verify, meadow):
    table = meadow / "content/weather.yaml"
    table.write_text("seasons: {}\nsaesons: 1\n")
    fault = verify("weather", "--game", meadow, status=1)["diagnostics"][0]
    assert (fault["code"], fault["file"], fault["line"]) == ("unknown-key", str(table), 2)


def test_bad_arguments(kithost, tmp_path):
    def faults(*arguments, **options):
        return [code for code, _ in kithost.faults("kit", "verify", *arguments, **options)]

    assert faults("calender") == ["missing-kit"]
    assert faults("calendar", "--game", tmp_path / "none") == ["missing-game"]
    assert faults("calendar", "--ticks", 0, status=2) == ["usage"]
    assert faults("calendar", env={"TMPDIR": tmp_path / "none"}) == ["verify-failed"]
