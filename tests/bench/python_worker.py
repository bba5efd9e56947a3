"""Python's side of the python-* rows. Answers each line of stdin with one of JSON.

usage: python_worker.py PACKAGE_FOLDER GAME COUNT
"""

import json
import sys
import threading

sys.path.insert(0, sys.argv[1])

import kithost

games = [kithost.Game(sys.argv[2]) for _ in range(int(sys.argv[3]))]


def in_turn(ticks):
    for game in games:
        game.step(ticks)


def in_threads(ticks):
    threads = [threading.Thread(target=game.step, args=[ticks]) for game in games]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


def nothing():
    pass


def result():
    return {"ticks": sum(game.tick for game in games), "hashes": [game.hash() for game in games]}


REQUESTS = {each.__name__: each for each in (in_turn, in_threads, nothing, result)}
for line in sys.stdin:
    name, *numbers = line.split()
    print(json.dumps(REQUESTS[name](*map(int, numbers))), flush=True)
