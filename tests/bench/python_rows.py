"""Python's side of the python-* rows, which python_rows.cpp runs in its own process."""

import json
import threading

import kithost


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
        ticks = sum(game.tick for game in self.games)
        return json.dumps({"ticks": ticks, "hashes": [game.hash() for game in self.games]})
