"""A small game, and plugins for it, written for one test."""

GAME = {
    "content/weather.yaml": "seasons:\n  spring:\n    sunny: 3\n    rain: 1\n",
    "content/world.yaml": "vars: {story: {days: 0}}\n"
    "instances: [{id: player, archetype: person, at: [1, 1], set: {luck: 0}}]\n",
    "content/archetypes/person.yaml": "tags: [alive, tall]\n",
    "content/archetypes/spare.yaml": "title: Spare\n",
    "content/text/en.yaml": "hello: Hello\n",
    "content/scripts/days.yaml": "rules:\n"
    "  - when: {event: day-start}\n"
    "    then: [{add_state: {story.days: 1}}, {set_tick_rate: 30}]\n",
}
KITS = "game.engine: {}, calendar: {config: {ticksPerDay: 5, seasons: [spring]}}, weather: {}"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())


class Modded:
    def __init__(self, kithost, folder):
        self.kithost = kithost
        self.folder = folder
        self.kits = KITS
        self.listed = []
        write(folder, GAME)
        self.list()

    def list(self, *entries):
        self.listed = list(entries)
        plugins = ", ".join(self.listed)
        text = f"id: modded\nkits: {{{self.kits}}}\nplugins: [{plugins}]\n"
        write(self.folder, {"game.yaml": text})

    def add(self, name, patches=None, manifest="", files=None, listed=True):
        folder = self.folder / "plugins" / name
        write(folder, {"kit.yaml": f"id: {name}\nversion: 1.0.0\n{manifest}"} | (files or {}))
        if patches is not None:
            write(folder, {"patches/main.yaml": patches})
        if listed:
            self.list(*self.listed, name)
        return folder

    def why(self, target):
        return self.kithost.json("plugin", "why", self.folder, target)

    def document(self, target):
        return self.why(target)["document"]

    def loaded(self, *options):
        plugins = self.kithost.json("plugin", "list", self.folder, *options)["plugins"]
        return {each["id"]: each["loaded"] for each in plugins}

    def check(self, *options, status=0):
        return self.kithost.json("check", self.folder, *options, status=status)["diagnostics"]

    def faults(self, status=1):
        """What `check` finds, each as (code, file from the game's folder, line)."""
        return [
            (each["code"], each["file"].removeprefix(f"{self.folder}/"), each.get("line"))
            for each in self.check(status=status)
        ]

    def run(self, *options):
        return self.kithost.json("run", self.folder, "--ticks", 12, *options)
