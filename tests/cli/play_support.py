"""A `kithost play` on loopback, and clients of it."""

import http.client
import itertools
import json
import signal
import socket
from urllib.parse import urlsplit

import websocket
from save_support import Running

# Only so that a broken build fails its test and does not stall the rest.
PATIENCE = 60


def apply(state, changes):
    for path, *value in changes:
        parent = state
        for step in path[:-1]:
            parent = parent[step]
        if value:
            parent[path[-1]] = value[0]
        else:
            del parent[path[-1]]


class Viewport:
    """Keeps `state` as a page would, from the messages that it is made to read."""

    def __init__(self, play, query="", **options):
        # Made here, so that no proxy from the environment is used.
        raw = play.socket()
        try:
            self.socket = websocket.create_connection(
                f"ws://{play.address}:{play.port}/ws{query}",
                socket=raw,
                timeout=PATIENCE,
                skip_utf8_validation=True,
                **options,
            )
        except websocket.WebSocketException:
            raw.close()
            raise
        self.ids = itertools.count(1)
        self.state, self.tick, self.events, self.snapshots = None, None, [], 0
        self.saves = None
        self.hello = self.next("snapshot")
        self.sender = self.hello["sender"]

    def send(self, type, /, **members):
        self.socket.send(json.dumps({"type": type, **members}))

    def read(self):
        text = self.socket.recv()
        message = json.loads(text)
        if message["type"] == "snapshot":
            self.replaced = (self.tick, self.state)
            self.state, self.tick = json.loads(text)["state"], message["tick"]
            self.snapshots += 1
        elif message["type"] == "frame":
            apply(self.state, message["changes"])
            self.events += message["events"]
            self.tick = message["tick"]
        elif message["type"] == "saves":
            self.saves = message
        return message

    def next(self, type, /, **members):
        wanted = {"type": type, **members}
        while not wanted.items() <= (message := self.read()).items():
            pass
        return message

    def until(self, holds):
        while not holds(self.state):
            self.read()

    def ask(self, type, /, **members):
        id = next(self.ids)
        self.send(type, id=id, **members)
        return self.next("result", id=id)

    def value(self, type, /, **members):
        result = self.ask(type, **members)
        assert result["ok"], result
        return result["value"]

    def call(self, verb, args=None, /, **members):
        return self.value("command", verb=verb, args=args, **members)

    def refusal(self, verb, args=None, /, **members):
        return self.ask("command", verb=verb, args=args, **members)["code"]

    def thing(self, name):
        (found,) = (each for each in self.state["things"].values() if each.get("name") == name)
        return found

    def scenes(self):
        return [scene["id"] for scene in self.state["scenes"]]

    def drop(self):
        """Goes with no goodbye, as a client that has lost its network does."""
        self.socket.shutdown()


class Play(Running):
    def __init__(self, command, **streams):
        super().__init__([*command, "--json"], **streams)
        self.url = json.loads(self.wait_for("url", "stdout"))["url"]
        self.address, self.port = urlsplit(self.url).hostname, urlsplit(self.url).port
        self.sockets = []

    def __exit__(self, *_):
        for each in self.sockets:
            each.close()
        super().__exit__()

    def socket(self):
        self.sockets.append(socket.create_connection((self.address, self.port), PATIENCE))
        return self.sockets[-1]

    def join(self, query="", **options):
        return Viewport(self, query, **options)

    def join_status(self, query="", **options):
        try:
            self.join(query, **options)
        except websocket.WebSocketBadStatusException as refused:
            return refused.status_code
        return 101

    def get(self, path, method="GET", **headers):
        """The response, with its `body`."""
        connection = http.client.HTTPConnection(self.address, self.port, timeout=PATIENCE)
        connection.request(method, path, headers={k.replace("_", "-"): headers[k] for k in headers})
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    def end(self, how=signal.SIGINT, status=0):
        found, output = self.finish(how)
        assert found == status, output + self.process.stderr.read()
        return json.loads(output)
