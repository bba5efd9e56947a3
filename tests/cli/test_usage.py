"""Arguments, exit statuses, and what goes to which stream."""

import re
import shutil

import pytest


def test_version_names_the_host_and_its_abi(kithost):
    assert re.fullmatch(r"kithost \d+\.\d+\.\d+ \(ABI 1\.\d+\)\n", kithost("--version").stdout)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("", ["run", "check", "kit", "--version", "Exit status"]),
        ("run", ["GAME", "--ticks", "--seed", "--commands", "--events", "--json", "--kit-path"]),
        ("check", ["GAME", "--json"]),
        ("kit", ["list", "show", "add", "remove", "configure"]),
        ("kit remove", ["GAME", "ID", "--with-dependents", "--confirm"]),
        ("kit configure", ["GAME", "ID", "KEY=VALUE"]),
        ("kit list", ["GAME"]),
        ("scenes", ["GAME", "list", "plan", "create", "order", "link", "flow", "menu", "assets"]),
        ("scenes game create", ["ID", "--kind", "--role", "--next", "--title", "--json"]),
        ("kit show", ["KIT", "--game"]),
    ],
)
def test_help_goes_to_stdout(kithost, command, words):
    result = kithost(*command.split(), "--help")
    assert [word for word in words if word not in result.stdout] == []
    assert result.stderr == ""


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "kithost --help"),
        ("kit", "kithost kit --help"),
        ("run", "GAME"),
        ("chek game", 'did you mean "check"?'),
        ("kit lsit game", 'did you mean "list"?'),
        ("run game --tick 3", 'did you mean "--ticks"?'),
        ("run game another", '"another"'),
        ("run game --ticks -1", "--ticks"),
        ("run game --ticks 1e3", '"1e3"'),
        ("run game --seed 18446744073709551616", "--seed"),
        ("run game --log loud", "debug"),
        ("scenes game", "kithost scenes --help"),
        ("scenes list game", "`kithost scenes GAME list`"),
        ("scenes game lsit", 'did you mean "list"?'),
        ("scenes game create", "`kithost scenes GAME create --help`"),
        ("kit new tide --language go", "cpp, c and rust"),
        ("scenes game flow --clear strat", '"strat"'),
        ("scenes game flow --end a --clear end", "both set and cleared"),
        ("scenes game order a --clear", "--clear"),
        ("scenes game assets --add a", "ID"),
        ("kit add game", "ID"),
        ("kit remove game one two", '"two"'),
        ("kit remove game one --with-dependants", 'did you mean "--with-dependents"?'),
        ("kit configure game one", "KEY=VALUE"),
        ("kit configure game one a=1 b", '"b"'),
        ("kit configure game one a..b=1", '"a..b=1"'),
    ],
)
def test_a_usage_error_has_status_2(kithost, arguments, words):
    result = kithost(*arguments.split(), status=2)
    assert result.stdout == ""
    assert words in result.stderr
    assert kithost.faults(*arguments.split(), status=2) == [("usage", None)]


@pytest.mark.parametrize("command", ["run", "check", "kit list", "kit show weather --game"])
def test_a_missing_game_has_status_1(kithost, tmp_path, command):
    assert kithost.faults(*command.split(), tmp_path / "absent") == [("missing-game", None)]


def test_a_fault_is_shown_to_people_with_its_line_and_to_programs_as_fields(kithost, make_game):
    game = make_game("\n  calendar:\n    config: {ticksPerDya: 5}")
    result = kithost("check", game.name, cwd=game.parent, status=1)
    first, source, caret, hint = result.stderr.splitlines()
    assert first.startswith("game/game.yaml:5:14: error[unknown-key]: ")
    assert source[caret.index("^") :] == "ticksPerDya: 5}"
    assert hint == '  hint: did you mean "ticksPerDay"?'
    assert result.stdout == "1 error, 0 warnings\n"

    assert kithost.json("check", game.name, cwd=game.parent, status=1)["diagnostics"] == [
        {
            "severity": "error",
            "code": "unknown-key",
            "message": first.partition("]: ")[2],
            "file": "game/game.yaml",
            "line": 5,
            "column": 14,
            "hint": 'did you mean "ticksPerDay"?',
        }
    ]
    assert "hash" not in kithost.json("run", game, status=1)


def test_the_example_games_have_no_warning(kithost, source_dir):
    games = list(source_dir.glob("games/*/game.yaml"))
    assert games
    for game in games:
        assert kithost.json("check", game) == {"ok": True, "diagnostics": []}


def test_a_warning_stops_nothing(kithost, meadow):
    (meadow / "content/stray.yaml").write_text("{}")
    assert kithost("check", meadow).stdout.endswith("0 errors, 1 warning\n")
    assert kithost.faults("run", meadow, status=0) == [("unread-content", None)]


def test_a_result_that_cannot_be_written_is_a_failure(kithost, meadow):
    with open("/dev/full", "w") as full:
        assert "could not be written" in kithost("run", meadow, stdout=full, status=1).stderr


def test_a_kit_that_prints_does_not_spoil_stdout(kithost, make_game, fixture_kits):
    arguments = ["run", make_game("{load_printer: {}}"), "--kit-path", fixture_kits, "--ticks", 2]
    assert kithost.json(*arguments)["tick"] == 2
    result = kithost(*arguments)
    assert "printer" not in result.stdout
    said = re.findall(r"printer: (.*)", result.stderr)
    assert said == ["loaded", "tick 0", "tick 1", "unloaded"]


def test_paths_may_have_spaces_and_accents(kithost, meadow, bundled_kits, make_commands, tmp_path):
    commands = make_commands({"tick": 1, "verb": "sleep"}, name="my commands (1).jsonl")
    expected = kithost.json("run", meadow, "--commands", commands)["hash"]
    game = meadow.rename(tmp_path / "la vallée, 2")
    kits = shutil.copytree(bundled_kits, tmp_path / "my kits, é")
    assert kithost.json("run", game, "--commands", commands, "--kit-path", kits)["hash"] == expected
    listed = kithost.json("kit", "list", game, "--kit-path", kits)["kits"]
    assert all(kit["folder"].startswith(str(kits)) for kit in listed)


def test_the_command_finds_its_kits_through_a_link(kithost, meadow, tmp_path):
    link = tmp_path / "kithost"
    link.symlink_to(kithost.path)
    assert type(kithost)(link).json("check", ".", cwd=meadow)["diagnostics"] == []


@pytest.mark.parametrize("option", ["--commands", "--load", "--save", "--record"])
def test_an_empty_file_name_is_not_taken_for_no_option(kithost, meadow, option):
    assert kithost.faults("run", meadow, option, "", status=2) == [("usage", None)]


def test_the_last_of_a_repeated_option_counts(kithost, meadow):
    assert kithost.json("run", meadow, "--ticks", 3, "--ticks", 4)["tick"] == 4
