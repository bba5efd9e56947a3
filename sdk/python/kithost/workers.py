"""Runs a sweep's jobs in child processes, so that a crash costs only the job that caused it.

A child is a new interpreter. It is not a fork, which is unsafe once there are threads, and it does
not run the main script again, as multiprocessing's would.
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
"""How many seconds a child has in which to exit by itself."""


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
    except BaseException as error:  # Such as sys.exit, which must end only this run.
        return _failure(job.row, error)
    return Outcome(job.row, value)


def unpack(row: int, packed: bytes) -> Outcome:
    try:
        outcome: Outcome = pickle.loads(packed)
    except Exception as error:
        return _failure(row, error)
    return outcome


def _run_packed(function: bytes, job: Job) -> bytes:
    # Now, since a function that was the first to import it would find it unseeded.
    import numpy.random

    try:
        # Afresh for each job, so that nothing in it depends on which jobs came before.
        unpacked = pickle.loads(function)
        random.seed(job.seed)
        numpy.random.seed(divmod(job.seed, 2**32))
        return bytes(cloudpickle.dumps(run_here(unpacked, job)))
    except Exception as error:
        return pickle.dumps(_failure(job.row, error))


def _end_with(parent: Connection) -> None:
    """Ends this process if a killed parent has left it in the middle of a job."""
    poller = select.poll()
    poller.register(parent, select.POLLHUP)
    poller.poll()
    time.sleep(_PATIENCE)
    os._exit(1)


def serve() -> None:
    """A child's whole life."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer.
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
                # Or each child would go through a set of strings in another order.
                env={"PYTHONHASHSEED": "0", **os.environ},
            )

    def begin(self, function: bytes, job: Job) -> None:
        with contextlib.suppress(ConnectionError):  # Its death shows when we read.
            if not self._has_function:
                self.connection.send_bytes(function)
                self._has_function = True
            self.connection.send(job)
        self.row = job.row
        self.began = time.monotonic()

    def answer(self, timeout: float | None) -> bytes | None:
        """The packed outcome, if there is one yet. After a crash or timeout the child is ended."""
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
    """Yields each job's row and packed outcome as it ends."""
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
    """An executor's task. A crash in the executor's own process would fail other tasks too.

    Dask answers a task from an earlier one that had equal arguments, though the game's files may
    have changed since. So each sweep passes an id of its own.
    """
    return list(run_in_children(function, jobs, 1, timeout))
