"""Random edits of a game's files, as its author might make them between two versions."""

import json
import re
import shutil
from pathlib import Path

import kithost
import yaml

# Something of each kind that an edit can hit, so that every game is tried with all of them.
PLUGIN = {
    "kit.yaml": {"id": "extras", "version": "1.0.0", "requires": {"game.engine": "^1.0"}},
    "content/archetypes/extra_urn.yaml": {"components": {"state": {"ashes": 1}}},
    "content/scenes/extra_isle.yaml": {
        "entries": {"start": [1, 1]},
        "instances": [{"id": "extra_idol", "archetype": "extra_urn", "at": [2, 2]}],
    },
    "content/world.yaml": {"vars": {"extras": {"found": 0}}},
}
# Documents that only make things happen. One that an edit has left with a fault is deleted too.
DEPENDENTS = {"scripts", "hooks", "panels", "dialogues", "statemachines", "shops", "policies"}
SAVED_KINDS = {
    "animals": "animal",
    "archetypes": "archetype",
    "buildings": "building",
    "crops": "crop",
    "items": "item",
    "quests": "quest",
    "resources": "resource",
    "scenes": "scene",
    "statemachines": "statemachine",
}


def read(file):
    return yaml.safe_load(file.read_text()) or {}


def write(file, document):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(document, indent=1))


def levels(folder):
    """The documents of the scenes that have instances."""
    files = sorted((folder / "content/scenes").glob("*.yaml"))
    return [file for file in files if read(file).get("instances")]


def add_extras(folder):
    """Gives the game a plugin, and a row of crates with no ids in each level."""
    for name, document in PLUGIN.items():
        write(folder / "plugins/extras" / name, document)
    write(folder / "content/archetypes/extra_crate.yaml", {"components": {"state": {"loot": 0}}})
    for file in levels(folder):
        scene = read(file)
        scene["instances"] += [{"archetype": "extra_crate", "at": [x, 0]} for x in (1, 3, 5)]
        write(file, scene)
    game = read(folder / "game.yaml")
    game["plugins"] = [*game.get("plugins", []), "extras"]
    write(folder / "game.yaml", game)


class Editor:
    """Each public method makes one kind of edit. It may leave the game with a fault."""

    KINDS = (
        "remove_instance",
        "move_instance",
        "reorder_instances",
        "remove_document",
        "rename_document",
        "rename_instance",
        "set_for_the_first_time",
        "change_value",
        "switch_plugin_off",
        "redraw_map",
        "drop_objective",
    )

    def __init__(self, folder, random):
        self.folder = folder
        self.content = folder / "content"
        self.random = random
        self.renames = {}

    def remove_instance(self):
        self._edit_instances(lambda instances: instances.pop(self.random.randrange(len(instances))))

    def move_instance(self):
        def move(instances):
            instance = self.random.choice([each for each in instances if "at" in each])
            instance["at"][0] += self.random.choice((0.0625, 1))

        self._edit_instances(move)

    def reorder_instances(self):
        self._edit_instances(self.random.shuffle)

    def remove_document(self):
        file = self._any_document()
        shutil.rmtree(file) if file.is_dir() else file.unlink()
        if file.parent.name == "scenes":
            (self.content / "maps" / file.name).unlink(missing_ok=True)
        for level in levels(self.folder) if file.parent.name == "archetypes" else ():
            scene = read(level)
            kept = [each for each in scene["instances"] if each.get("archetype") != file.stem]
            write(level, scene | {"instances": kept})

    def rename_document(self):
        old = self._any_document().stem
        # A rename goes by the word, and no migration is written for these other uses of one.
        quests = map(read, self.content.glob("quests/*.yaml"))
        others = {each["id"] for quest in quests for each in quest.get("objectives", [])}
        if old in others | {read(self.folder / "game.yaml")["id"]}:
            return
        # The word may be the id of several things, and each is renamed.
        targets = [
            f"{kind}/{old}"
            for folder, kind in SAVED_KINDS.items()
            if list((self.content / folder).glob(f"{old}.*"))
            or (self.content / folder / old).exists()
        ]
        self._rename(old, targets)

    def rename_instance(self):
        instances = read(self.random.choice(levels(self.folder)))["instances"]
        ids = [each["id"] for each in instances if "id" in each]
        taken = {path.stem for path in self.content.rglob("*")}
        self._rename(self.random.choice([each for each in ids if each not in taken] or ["-"]), [])

    def set_for_the_first_time(self):
        components = {"size": {"width": 2}, "state": {"loot": 77, "ashes": 77, "stamina": 77}}
        if "inventory" in read(self.folder / "game.yaml")["kits"]:
            item = self.random.choice(sorted((self.content / "items").iterdir())).stem
            components["bag"] = {"money": 77, "slots": [{"item": item}]}
        file = self.random.choice([self.content / "world.yaml", *levels(self.folder)])
        document = read(file)
        for instance in document.get("instances", []):
            name = self.random.choice(sorted(components))
            instance.setdefault("components", {}).setdefault(name, components[name])
        write(file, document)

    def change_value(self):
        def changed(value):
            if isinstance(value, dict):
                return {key: changed(member) for key, member in value.items()}
            return value + 1 if type(value) is int else value

        write(self.content / "archetypes/extra_crate.yaml", {"components": {"state": {"loot": 9}}})
        world = read(self.content / "world.yaml")
        for holder in (world, *world.get("instances", [])):
            holder.update({key: changed(holder[key]) for key in ("vars", "set") if key in holder})
        write(self.content / "world.yaml", world)

    def switch_plugin_off(self):
        game = read(self.folder / "game.yaml")
        game["plugins"].remove(self.random.choice(game["plugins"]))
        write(self.folder / "game.yaml", game)

    def redraw_map(self):
        """Lays a stripe of the map's first tile, which is a wall or a tree, across it."""
        for file in sorted(self.content.glob("maps/*.yaml")):
            rows = read(file)["rows"]
            rows = rows.splitlines() if isinstance(rows, str) else rows
            for index in self.random.sample(range(len(rows)), 3):
                rows[index] = rows[0][0] * len(rows[index])
            write(file, read(file) | {"rows": rows})

    def drop_objective(self):
        for file in sorted(self.content.glob("quests/*.yaml")):
            quest = read(file)
            for objective in quest.get("objectives", [])[self.random.randrange(2) :]:
                objective["optional"] = True
            write(file, quest)

    def _edit_instances(self, edit):
        file = self.random.choice(levels(self.folder))
        scene = read(file)
        edit(scene["instances"])
        write(file, scene)

    def _any_document(self):
        folders = [self.content / each for each in SAVED_KINDS if (self.content / each).is_dir()]
        return self.random.choice(sorted(self.random.choice(folders).iterdir()))

    def _rename(self, old, targets):
        new = f"{old}_anew"
        for file in [self.content / "world.yaml", *levels(self.folder)]:
            zones = read(file).get("zones", [])
            ids = [each.get("id") for each in read(file).get("instances", [])]
            if old in ids or old in zones:
                scene = "" if file.stem == "world" else f"{file.stem}/"
                targets.append(f"instance/{scene}{old}")
        word = re.compile(rf"(?<![\w-]){re.escape(old)}(?![\w-])")
        for file in [self.folder / "game.yaml", *self.content.rglob("*.yaml")]:
            file.write_text(word.sub(new, file.read_text()))
        for path in sorted(self.content.rglob("*"), reverse=True):
            if path.stem == old:
                path.rename(path.with_stem(new))
        write(self.folder / "game.yaml", read(self.folder / "game.yaml") | {"version": "9.0.0"})
        write(
            self.content / "migrations.yaml",
            [{"version": "9.0.0", "rename": dict.fromkeys(targets, new)}],
        )
        self.renames[old] = new


def mend(folder):
    """Deletes the dependent documents that have faults, and tells whether the game then opens."""
    for _ in range(6):
        try:
            kithost.Game(folder, slots=False).close()
        except kithost.Error as error:
            files = {
                Path(each.file or "") for each in error.diagnostics if each.severity == "error"
            }
            if any(
                each.parent.name not in DEPENDENTS or folder not in each.parents for each in files
            ):
                return False
            for file in files:
                file.unlink()
        else:
            return True
    return False
