"""Python's side of the python-* rows, which python_rows.cpp runs in its own process.

Run as a script, it is one of the separate processes that the vector environment is compared with.
"""

import json
import os
import subprocess
import sys
import threading

import kithost

WAYS = ("up", "down", "left", "right")
TICKS_PER_STEP = 4


class Games:
    def __init__(self, folder, count):
        self.games = [kithost.Game(folder) for _ in range(count)]

    def in_turn(self, ticks):
        for game in self.games:
            game.step(ticks)

    def in_threads(self, ticks):
        threads = [threading.Thread(target=game.step, args=[ticks]) for game in self.games]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()

    def result(self):
        return sum_up(self.games)


def sum_up(games):
    ticks = sum(game.tick for game in games)
    return json.dumps({"ticks": ticks, "hashes": [game.hash() for game in games]})


class Walkers:
    """The worlds of the seeds from `first`, whose players walk as python_rows.cpp has them."""

    def __init__(self, folder, first, count, threads):
        import numpy as np
        from kithost.gym import VectorGameEnv

        self.envs = VectorGameEnv(
            folder,
            count,
            threads=threads,
            actions=[("player_intent", {"action": "move", "direction": way}) for way in WAYS],
            observe=["player.transform.x", "player.transform.y", "player.stamina", "calendar.day"],
            reward="player.skills.farming",
            ticks_per_step=TICKS_PER_STEP,
            max_steps=10**9,
        )
        self.envs.reset(seed=first)
        seeds = np.arange(first, first + count)
        self.turns = [(seeds + step // 4) % len(WAYS) for step in range(16)]
        self.steps = 0

    def walk(self, steps):
        for step in range(self.steps, self.steps + steps):
            self.envs.step(self.turns[step % 16])
        self.steps += steps

    def result(self):
        return sum_up(self.envs.games)


class TwoProcesses:
    """The same worlds, half in each of two processes that never wait for each other."""

    def __init__(self, python, folder, count):
        self.children = [
            subprocess.Popen(
                [python, "-B", __file__, folder, str(first), str(count // 2)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            )
            for first in (0, count // 2)
        ]
        self.walk(0)

    def _ask(self, line):
        for child in self.children:
            print(line, file=child.stdin, flush=True)
        return [child.stdout.readline() for child in self.children]

    def walk(self, steps):
        self._ask(steps)

    def result(self):
        one, other = map(json.loads, self._ask("result"))
        for child in self.children:
            child.communicate()
        return json.dumps({key: one[key] + other[key] for key in one})


if __name__ == "__main__":
    walkers = Walkers(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), threads=1)
    for line in sys.stdin:
        print(walkers.result() if line == "result\n" else walkers.walk(int(line)), flush=True)
