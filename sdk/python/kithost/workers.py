"""Runs a sweep's jobs in child processes, so that a crash ends only the job that caused it.

Each child is a new interpreter. It is not a fork, because forking is unsafe once there are threads.
Unlike a child of `multiprocessing`, it does not run the main script again.
"""

import contextlib
import os
import pickle
import random
import select
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from multiprocessing.connection import Connection, Pipe, wait
from typing import Any

import cloudpickle  # type: ignore[import-not-found, import-untyped, unused-ignore]

from kithost import _native
from kithost.game import Game
from kithost.host import Source

_CHILD = "import sys; sys.path[:] = sys.argv[3:]; from kithost.workers import serve; serve()"
_PATIENCE = 2
"""How many seconds a child gets to exit by itself before it is killed."""


@dataclass(frozen=True)
class Job:
    row: int
    source: Source
    seed: int


@dataclass(frozen=True)
class Outcome:
    row: int
    value: Any = None
    error: str | None = None
    traceback: str | None = None


def _failure(row: int, error: BaseException) -> Outcome:
    summary = f"{type(error).__name__}: {error}"
    return Outcome(row, None, summary, "".join(traceback.format_exception(error)))


def run_here(function: Callable[[Game], Any], job: Job) -> Outcome:
    source = job.source
    try:
        with Game(
            source.path,
            job.seed,
            kit_paths=source.kit_paths,
            plugins=source.plugins,
            config=source.config,
            patches=source.patches,
            slots=False,
        ) as game:
            value = function(game)
    except BaseException as error:  # Even sys.exit must end only this run.
        return _failure(job.row, error)
    return Outcome(job.row, value)


def unpack(row: int, packed: bytes) -> Outcome:
    try:
        outcome: Outcome = pickle.loads(packed)
    except Exception as error:
        return _failure(row, error)
    return outcome


def _run_packed(function: bytes, job: Job) -> bytes:
    # Import it here. If the user's function imported it first, it would not be seeded.
    import numpy.random

    try:
        # Unpickle the function for each job, so that it keeps no state from earlier jobs.
        unpacked = pickle.loads(function)
        random.seed(job.seed)
        numpy.random.seed(divmod(job.seed, 2**32))
        return bytes(cloudpickle.dumps(run_here(unpacked, job)))
    except Exception as error:
        return pickle.dumps(_failure(job.row, error))


def _end_with(parent: Connection) -> None:
    """Exits this process if the parent is killed in the middle of a job."""
    poller = select.poll()
    poller.register(parent, select.POLLHUP)
    poller.poll()
    time.sleep(_PATIENCE)
    os._exit(1)


def serve() -> None:
    """The main function of a child. It runs jobs until the parent closes the connection."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent handles Ctrl-C.
    parent = Connection(int(sys.argv[1]))
    _native.report_crashes_to(crashes := int(sys.argv[2]))
    for descriptor in parent.fileno(), crashes:
        os.set_inheritable(descriptor, False)
    del sys.argv[1:]
    threading.Thread(target=_end_with, args=[parent], daemon=True).start()
    with contextlib.suppress(EOFError, ConnectionError):
        function = parent.recv_bytes()
        while True:
            packed = _run_packed(function, parent.recv())
            sys.stdout.flush()
            parent.send_bytes(packed)


class _Child:
    def __init__(self) -> None:
        self.connection, theirs = Pipe()
        self._has_function = False
        self._crashes, their_crashes = Pipe(duplex=False)
        self._last_words = ""
        with theirs, their_crashes:
            descriptors = [theirs.fileno(), their_crashes.fileno()]
            self._process = subprocess.Popen(
                [sys.executable, "-c", _CHILD, *map(str, [*descriptors, *sys.path])],
                stdin=subprocess.DEVNULL,
                pass_fds=descriptors,
                # Without this, each child would iterate over a set of strings in a different order.
                env={"PYTHONHASHSEED": "0", **os.environ},
            )

    def begin(self, function: bytes, job: Job) -> None:
        with contextlib.suppress(ConnectionError):  # `answer` detects a dead child.
            if not self._has_function:
                self.connection.send_bytes(function)
                self._has_function = True
            self.connection.send(job)
        self.row = job.row
        self.began = time.monotonic()

    def answer(self, timeout: float | None) -> bytes | None:
        """Returns the pickled outcome, or None while the job runs. A timeout kills the child."""
        has_died = self._process.poll() is not None
        if self.connection.poll():
            try:
                return self.connection.recv_bytes()
            except (EOFError, OSError):
                has_died = True
        if has_died:
            status = self.end(_PATIENCE)
            cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
            error = "Crashed: " + (self._last_words or f"the run's process ended ({cause})")
        elif timeout is not None and time.monotonic() - self.began > timeout:
            self.end(patience=0)
            error = f"TimedOut: the run took more than {timeout} seconds"
        else:
            return None
        return pickle.dumps(Outcome(self.row, error=error))

    def end(self, patience: float) -> int:
        self.connection.close()
        try:
            return self._process.wait(patience)
        except subprocess.TimeoutExpired:
            self._process.kill()
            return self._process.wait()
        finally:
            if not self._crashes.closed and self._crashes.poll():
                report = os.read(self._crashes.fileno(), 4096).decode(errors="replace")
                self._last_words = report.partition(": ")[2].strip()
            self._crashes.close()


def run_in_children(
    function: bytes, jobs: Iterable[Job], workers: int, timeout: float | None
) -> Generator[tuple[int, bytes], None, None]:
    """Yields each job's row and pickled outcome, as soon as the job ends."""
    waiting = deque(jobs)
    busy: list[_Child] = []
    try:
        while waiting or busy:
            while waiting and len(busy) < workers:
                busy.append(_Child())
                busy[-1].begin(function, waiting.popleft())
            wait([child.connection for child in busy], timeout=0.1)
            for child in list(busy):
                if (packed := child.answer(timeout)) is None:
                    continue
                yield child.row, packed
                if waiting and not child.connection.closed:
                    child.begin(function, waiting.popleft())
                else:
                    child.end(_PATIENCE)
                    busy.remove(child)
    finally:
        for child in busy:
            child.end(patience=0)


def run_batch(
    function: bytes, jobs: list[Job], timeout: float | None, _sweep_id: str
) -> list[tuple[int, bytes]]:
    """Runs one task of an executor in a child process, so that a crash cannot fail other tasks.

    Dask reuses the result of an earlier task with equal arguments, even if the game's files have
    changed since. To prevent that, each sweep passes a unique `_sweep_id`.
    """
    return list(run_in_children(function, jobs, 1, timeout))
