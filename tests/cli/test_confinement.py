"""A third party's native plugin has only the rights that the game needs.

Every file, process and server that the plugin goes for is one that the test has made.
"""

import contextlib
import ctypes
import errno
import json
import os
import pty
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from confinement_support import (
    LANDLOCK_CREATE_RULESET,
    Intruded,
    compile_library,
    done,
    needs_landlock,
    outcomes,
    preloading,
    trying,
)
from mcp_support import Client
from play_support import Play
from plugin_support import write
from save_support import Running, codes

pytestmark = needs_landlock

# It lets anyone trace it, which some systems would otherwise forbid by themselves.
BYSTANDER = (
    "import ctypes; ctypes.CDLL(None).prctl(0x59616D61, ctypes.c_long(-1)); print(); input()"
)


@pytest.fixture
def game(kithost, fixture_kits, tmp_path, monkeypatch):
    (tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    return Intruded(kithost, fixture_kits, tmp_path)


def files(folder):
    return {
        path: (path.lstat().st_mode, path.is_file() and path.read_bytes())
        for path in folder.rglob("*")
    }


def test_each_forbidden_thing_fails_and_works_when_unconfined(game, tmp_path):
    home, folder = game.secret.parent, game.folder
    write(home, dict.fromkeys(["a", "b", "c", "d", "e"], "kept"))
    write(folder, {"notes": "kept", "saved/old.save": "", "kits/README": ""})
    with contextlib.ExitStack() as stack:
        tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        udp.bind(("127.0.0.1", 0))
        unix = stack.enter_context(socket.socket(socket.AF_UNIX))
        stack.enter_context(contextlib.chdir(tmp_path))  # A socket's path must be short.
        unix.bind("socket")
        unix.listen()
        held = stack.enter_context(game.secret.open())
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        other = stack.enter_context(subprocess.Popen([sys.executable, "-uc", BYSTANDER], **pipes))
        stack.callback(other.kill)
        other.stdout.readline()
        attempts = [
            *(f"read {path}" for path in (game.secret, home, f"/proc/{other.pid}/cmdline")),
            *(f"write {path}" for path in (game.secret, home / "new", tmp_path / "tmp/new")),
            *(f"write {folder}/{path}" for path in ("game.yaml", "content/notes", "kits/new.so")),
            f"write {folder}/plugins/intruder/kit.yaml",
            f"write {tmp_path}/config/kithost/trust/{'0' * 64}",
            f"write {tmp_path}/config/kithost/settings/other.json",
            f"truncate {home}/a",
            f"truncate-reading {folder}/notes",
            f"truncate-blindly {home}/b",
            f"delete {home}/c",
            f"chmod {home}/d",
            f"fchmod {folder}/notes",
            f"hard-link {home}/e|{folder}/saved/e",
            f"hard-link {folder}/notes|{folder}/saved/notes",
            f"write-program {folder}/saved/program",
            f"mkdir {folder}/saved/kit",
            f"symlink {folder}/saved/link",
            f"descriptor {held.fileno()}",
            "descriptor 0",
            f"tcp {tcp.getsockname()[1]}",
            f"udp {udp.getsockname()[1]}",
            "unix socket",
            "fork -",
            f"execute {home}/missing",
            *(f"{verb} {other.pid}" for verb in ("signal", "signal-by-file", "trace")),
            "type -",
        ]
        given = {"pass_fds": [held.fileno()], "stdin": held}

        def heard():
            found = []
            for server in (tcp, udp, unix):
                server.setblocking(False)
                with contextlib.suppress(BlockingIOError):
                    server.recv(1) if server is udp else server.accept()[0].close()
                    found.append(server)
            return found

        before = files(home) | files(folder)
        assert game.manages([*attempts, "io-uring -"], **given) == []
        assert (files(home) | files(folder), heard()) == (before, [])

        assert game.trust("intruder", "--unconfined")["unconfined"]
        assert game.manages(attempts, **given) == attempts
        assert heard() == [tcp, udp, unix]

    game.trust("intruder")
    assert game.manages([f"read {game.secret}"]) == []


def test_it_keeps_what_a_game_needs(game, bundled_kits, tmp_path):
    attempts = [
        f"read {game.folder}/content/world.yaml",
        f"read {bundled_kits}/calendar/kit.yaml",
        f"write {game.folder}/saved/mine",
        "write /dev/null",
    ]
    assert game.manages(attempts) == attempts
    confined = game.run()
    assert confined["diagnostics"] == []
    game.trust("intruder", "--unconfined")
    assert game.run() == confined
    assert files(tmp_path / "tmp") == {}


def test_every_subcommand_confines_it_and_still_does_its_job(game, kithost, tmp_path):
    folder, out = game.folder, tmp_path / "out"
    out.mkdir()
    old = shutil.copytree(folder, tmp_path / "old")
    write(tmp_path, {"extra/kit.yaml": "id: extra\nversion: 1.0.0\n", "out/none.jsonl": ""})
    attempts = [f"read {game.secret}", f"write {out}/stray", f"write {folder}/game.yaml"]
    outputs = ["--save", out / "a.save", "--record", out / "a.replay", "--trace", out / "a.json"]
    for *command, made in [
        ("run", folder, "--ticks", 9, *outputs, "--commands", out / "none.jsonl", out / "a.json"),
        ("run", folder, "--load", out / "a.save", "--save", "slot", folder / "saved/slot.save"),
        ("replay", folder, out / "a.replay", "--save", out / "b.save", out / "b.save"),
        ("check", folder, "--against", old, None),
        ("messages", folder, None),
        ("plugin", "list", folder, None),
        ("plugin", "why", folder, "weather/weather", None),
        ("plugin", "add", folder, tmp_path / "extra", folder / "plugins/extra/kit.yaml"),
        ("kit", "add", folder, "chance", None),
        ("kit", "add", folder, "health", None),
        ("kit", "configure", folder, "calendar", "ticksPerDay=77", None),
        ("kit", "remove", folder, "health", "--confirm", None),
        ("scenes", folder, "create", "cave", folder / "content/scenes/cave.yaml"),
        ("export", folder, out / "export", out / "export/export.json"),
        ("export", folder, out / "export", None),
        ("bundle", folder, out / "bundle", out / "bundle/bundled-plugins/intruder/intruder.so"),
        ("pack", folder, out / "pack", out / "pack/play"),
    ]:
        assert game.manages(attempts, *command) == [], command
        assert made is None or made.stat().st_size > 0, command
    assert (out / "a.save").read_bytes() == (out / "b.save").read_bytes()
    assert json.loads((out / "a.json").read_text())["traceEvents"]
    assert all(word in (folder / "game.yaml").read_text() for word in ("chance", "extra", "77"))
    assert "health" not in (folder / "game.yaml").read_text()
    subprocess.run([out / "pack/play", "--help"], check=True, capture_output=True)
    assert [*tmp_path.rglob(".kithost*"), *files(tmp_path / "tmp")] == []


def test_a_native_mod_of_a_pack_is_confined(game, kithost, fixture_kits, tmp_path):
    game.list()
    kithost("pack", game.folder, tmp_path / "pack")
    mods = tmp_path / "data/kithost/mods/modded"
    shutil.make_archive(mods / "intruder", "zip", fixture_kits / "intruder")
    game.kithost, game.folder = type(kithost)(tmp_path / "pack/bin/kithost"), tmp_path / "pack/game"
    saves = f"write {tmp_path}/data/kithost/saves/modded/mine"
    attempts = [
        saves,
        f"read {game.secret}",
        f"write {mods}/new.zip",
        f"write {tmp_path}/pack/play",
    ]
    assert game.manages(attempts) == [saves]


def test_an_output_of_another_kind_is_not_laid_open(game):
    for option in ("--record", "--trace", "--save"):
        attempts = [f"write {game.secret}", "ask replace-save|spoilt"]
        assert game.manages(attempts, "run", game.folder, option, game.secret, status=1) == []
    assert game.secret.read_text() == "private"


def test_the_broker_does_only_what_the_command_would(game, tmp_path):
    out, own = tmp_path / "out", "ask write-settings|modded.json|{}"
    always = [
        "ask write-settings|other.json|{}",
        "ask write-settings|modded./../../trust/a.json|",
        "ask write-edit|content/new.yaml||=",
        "ask open-browser|http://127.0.0.1/",
    ]
    assert game.manages([own, *always]) == [own]
    paths = ("../stray", ".git/config", "main.gd", game.secret)
    attempts = [f"ask commit-output|{out}|file|{path}|x" for path in paths]
    assert game.manages(attempts, "export", game.folder, out) == []
    # An edit is fixed before the plugin runs, whatever the plugin then asks for.
    game.manages(
        ["ask write-edit|content/new.yaml||="], "kit", "add", game.folder, "chance", status=1
    )
    assert not (game.folder / "content/new.yaml").exists()


def test_settings_are_kept_and_a_crash_leaves_its_replay(game, kithost, make_commands, tmp_path):
    write(game.folder, {"content/settings.yaml": "volume: {type: number, default: 1}"})
    commands = make_commands({"tick": 0, "verb": "set_setting", "args": {"volume": 0.5}})
    assert game.run("--commands", commands)["diagnostics"] == []
    settings = tmp_path / "config/kithost/settings/modded.json"
    assert json.loads(settings.read_text()) == {"volume": 0.5}
    crashing = {"env": {"INTRUDER_CRASHES": 1}, "status": 1}
    replay = kithost.json("run", game.folder, **crashing)["replay"]
    assert Path(replay).parent == game.folder / "saved"
    assert codes(kithost.json("replay", game.folder, replay, **crashing)) == ["kit-crashed"]
    assert files(tmp_path / "tmp") == {}


@pytest.mark.parametrize("target", [".", "plugins", "content/scripts", "../config/kithost/trust"])
def test_a_saves_folder_that_leads_to_code_keeps_the_plugin_out(game, kithost, target):
    (game.folder / "saved").symlink_to(target)
    said = kithost("run", game.folder, "--ticks", 1, env=trying([f"read {game.secret}"])).stderr
    assert "confinement-failed" in said
    assert outcomes(said) == {}


def test_content_that_the_game_links_to_can_be_read_but_not_what_is_beside_a_kit(game, tmp_path):
    shutil.move(game.folder / "content/text", tmp_path / "text")
    (game.folder / "content/text").symlink_to(tmp_path / "text")
    attempts = [f"read {tmp_path}/text/en.yaml", f"read {game.secret}"]
    command = ["run", game.folder, "--kit-path", game.secret.parent]
    assert game.manages(attempts, *command) == attempts[:1]


def test_a_thread_that_was_already_running_is_confined_too(game, tmp_path):
    waits_until_exit = r"""
        #include <fcntl.h>
        #include <pthread.h>
        #include <semaphore.h>
        #include <signal.h>
        #include <stdio.h>
        #include <stdlib.h>
        static sem_t exiting;
        static pthread_t thread;
        static void* work(void* unused) {
          while (sem_wait(&exiting) != 0) {}
          printf("thread: %s\n", open(getenv("SECRET"), O_RDONLY) < 0 ? "refused" : "read");
          return unused;
        }
        __attribute__((constructor)) static void start(void) {
          sigset_t all, former;
          sigfillset(&all);
          sem_init(&exiting, 0, 0);
          pthread_sigmask(SIG_SETMASK, &all, &former);
          pthread_create(&thread, NULL, work, NULL);
          pthread_sigmask(SIG_SETMASK, &former, NULL);
        }
        __attribute__((destructor)) static void end(void) {
          sem_post(&exiting);
          pthread_join(thread, NULL);
        }"""
    compile_library(tmp_path / "thread.so", waits_until_exit)
    env = preloading(tmp_path / "thread.so") | {"SECRET": game.secret}
    assert "thread: refused" in game.kithost("run", game.folder, env=env).stderr
    game.trust("intruder", "--unconfined")
    assert "thread: read" in game.kithost("run", game.folder, env=env).stderr


def test_an_importer_is_confined_before_it_runs(game, kithost):
    game.list()
    game.install("stranger")
    plugin = game.folder / "plugins/stranger"
    shutil.copy(game.fixture_kits / "intruder/intruder.so", plugin / "stranger_importer.so")
    write(game.folder, {"content/charts/a.txt": "a"})
    write(plugin, {"content/charts/b.txt": "b"})
    game.trust("stranger")
    assert game.manages([f"read {game.secret}"], "check", game.folder, status=1) == []


@pytest.mark.parametrize("order", [["intruder", "load_printer"], ["load_printer", "intruder"]])
def test_freeing_one_plugin_frees_no_other(game, order):
    game.install("load_printer")
    game.list(*order)
    attempts = [f"read {game.secret}"]
    for free, other in (order, order[::-1]):
        game.trust(free, "--unconfined")
        game.trust(other)
        assert game.manages(attempts) == []
        (warning,) = game.run()["diagnostics"]
        assert warning["code"] == "confined-plugin"
        assert warning["message"].startswith(free)
        assert warning["message"].endswith(other)
    game.trust(other, "--unconfined")
    assert game.manages(attempts) == attempts


def test_a_plugin_that_must_be_confined_does_not_join_a_free_one(game, kithost):
    game.trust("intruder", "--unconfined")
    game.install("load_printer")
    with Running([kithost.path, "run", game.folder, "--watch"]) as run:
        run.wait_for("running at")
        game.trust("load_printer")
        assert "needs-restart" in run.wait_for("reloaded at")


def test_play_goes_on_when_a_plugin_joins_in_the_middle(game, kithost, monkeypatch):
    write(game.folder, {"content/assets/a.png": "picture"})
    game.trust("intruder", "--revoke")
    with socket.create_server(("127.0.0.1", 0)) as server:
        reuse = f"reuse-port {server.getsockname()[1]}"
        monkeypatch.setenv("INTRUDER", f"read {game.secret}\n{reuse}")
        with Play([kithost.path, "play", game.folder, "--port", 0, "--watch"]) as play:
            view = play.join()
            game.trust("intruder")
            seen = outcomes(play.wait_for("reloaded at"))
            assert seen == {f"read {game.secret}": {"EACCES"}, reuse: {"EPERM"}}
            write(game.folder, {"content/text/en.yaml": "hello: Hi\n"})
            assert "not reloaded" not in play.wait_for("reloaded at")
            view.next("snapshot")
            play.join().next("frame")
            assert play.get("/assets/a.png").body == b"picture"
            assert play.end()["tick"] > 0
    assert list((game.folder / "saved").glob("*.save"))


def test_play_still_opens_a_browser(game, kithost, tmp_path):
    write(tmp_path, {"bin/xdg-open": f'#!/bin/sh\necho "$@" > {tmp_path}/opened\n'})
    (tmp_path / "bin/xdg-open").chmod(0o755)
    os.mkfifo(tmp_path / "opened")
    attempt = f"ask open-browser|{game.secret}"
    env = os.environ | {"PATH": str(tmp_path / "bin"), "DISPLAY": "none"} | trying([attempt])
    reader, writer = pty.openpty()
    command = [kithost.path, "play", game.folder, "--port", 0]
    with open(reader) as notes, open(writer) as tty, Play(command, stderr=tty, env=env) as play:
        assert done(notes.readline(), [attempt]) == []
        assert notes.readline().startswith("opening a browser")
        assert (tmp_path / "opened").read_text() == play.url + "\n"


@pytest.mark.parametrize("is_read_only", [False, True])
def test_mcp_edits_only_through_its_broker(game, kithost, tmp_path, monkeypatch, is_read_only):
    attempts = [
        f"write {game.folder}/content/new.yaml",
        *(
            f"ask write-edit|{path}||="
            for path in ("kits/new/kit.yaml", "content/../new", "../new")
        ),
    ]
    if is_read_only:
        attempts += ["ask write-edit|content/new.yaml||=", f"write {game.folder}/saved/new"]
    monkeypatch.setenv("INTRUDER", "\n".join(attempts))
    options = ["--read-only"] if is_read_only else []
    with Client([kithost.path, "mcp", game.folder, *options], tmp_path / "log") as client:
        assert client("step", ticks=3)["tick"] == 3
        if not is_read_only:
            client("add_kit", kit="chance")
            client("add_kit", kit="dialogue")
            client("call_verb", verb="save_game", args={"slot": "a"})
    assert done(client.log.read_text(), attempts) == []
    assert ("dialogue" in (game.folder / "game.yaml").read_text()) is not is_read_only
    assert bool(list(game.folder.glob("saved/*.save"))) is not is_read_only


def test_a_check_of_verify_cannot_plant_code_for_the_next(game, kithost, tmp_path):
    places = ("game/plugins/new", "game/kits", "plugins/new", "results/new")
    attempts = [f"read {game.secret}", *(f"mkdir-in-verify {place}" for place in places)]
    command = ["kit", "verify", "intruder", "--game", game.folder, "--ticks", 1]
    result = kithost(*command, "--json", env=trying(attempts), status=1)
    assert outcomes(result.stderr) == {attempt: {"EACCES"} for attempt in attempts}
    checks = json.loads(result.stdout)["checks"]
    # It reads its orders with getenv.
    assert [each["name"] for each in checks if each["status"] != "passed"] == ["imports"]
    assert files(tmp_path / "tmp") == {}


def hide_landlock():
    seccomp = ctypes.CDLL("libseccomp.so.2")
    seccomp.seccomp_init.restype = ctypes.c_void_p
    allow, fail = 0x7FFF0000, 0x50000 | errno.ENOSYS
    rules = ctypes.c_void_p(seccomp.seccomp_init(allow))
    assert seccomp.seccomp_rule_add(rules, fail, LANDLOCK_CREATE_RULESET, 0) == 0
    assert seccomp.seccomp_load(rules) == 0


def test_a_kernel_without_landlock_gets_a_plain_warning(game, kithost):
    (warning,) = kithost.json("run", game.folder, preexec_fn=hide_landlock)["diagnostics"]
    assert warning["code"] == "unconfined-plugin"
    assert "intruder runs with your full rights" in warning["message"]
    game.trust("intruder", "--unconfined")
    assert kithost.json("run", game.folder, preexec_fn=hide_landlock)["diagnostics"] == []


def test_it_is_confined_in_a_pid_namespace_with_its_parents_proc(game, kithost):
    unshare = ["unshare", "--user", "--map-root-user", "--pid", "--fork"]
    if subprocess.run([*unshare, "true"], check=False).returncode != 0:
        pytest.skip("this user may not make a PID namespace")
    attempts = [f"read {game.secret}"]
    command = [*unshare, kithost.path, "run", game.folder, "--json"]
    # LeakSanitizer looks for its own threads in /proc, under the namespace's process id.
    environment = os.environ | trying(attempts) | {"LSAN_OPTIONS": "detect_leaks=0"}
    result = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    assert json.loads(result.stdout)["diagnostics"] == []
    assert done(result.stderr, attempts) == []
