# Plays the scene flow of a `kithost export` in Godot 3, and spawns each scene's instances. Rules
# and kits do not run in Godot. See `kithost docs export` for the format and an example.
extends Node

signal scene_entered(id)
signal finished

const FORMAT = 1

# The number of pixels in one Kithost unit.
export var unit = 16.0
# Maps an archetype to the PackedScene to instance. Any other archetype becomes a plain Node2D.
export var archetypes = {}
# A FuncRef that takes a scene marked `native` and returns its Node. By default, the value of
# `native` is used as the path of a PackedScene.
var scene_adapter = null

var folder = ""
var data = {}
var scene = {}
# The parent of the nodes that belong to the current scene.
var scene_node = null
# The parent of the nodes that outlive scenes, such as the player.
var world_node = null


# Opens an export. Returns "" on success, or else an error message.
func open(export_folder: String) -> String:
	var path = export_folder.plus_file("export.json")
	var text = _read_json(path)
	if text == null:
		return "%s cannot be read" % path
	var parsed = JSON.parse(text)
	if parsed.error != OK or typeof(parsed.result) != TYPE_DICTIONARY:
		return "%s is not a JSON object" % path
	if parsed.result.get("kithost") != "export":
		return "%s is not an export of Kithost's" % path
	if parsed.result["format"] > FORMAT:
		return "%s has a newer format than this adapter reads" % path
	folder = export_folder
	data = parsed.result
	return ""


func start() -> bool:
	_discard(world_node)
	world_node = _spawn_all("world", data["world"]["entities"])
	add_child(world_node)
	return enter(data["flow"]["start"])


# Enters the next scene, like the verb `next_scene`. At the end, emits `finished` and returns false.
func next() -> bool:
	var end = data["flow"]["end"]
	if scene["next"] != null:
		return enter(scene["next"])
	if end != null and end != scene["id"]:
		return enter(end)
	emit_signal("finished")
	return false


# Enters a scene. The current scene stays if the id is unknown, or a native scene cannot be created.
func enter(id: String) -> bool:
	var wanted = find_scene(id)
	if wanted.empty():
		push_error("the export has no scene " + id)
		return false
	var node = _adapt(wanted) if wanted["native"] else _spawn_all(id, wanted["entities"])
	if node == null:
		push_error("nothing makes the native scene " + id)
		return false
	_discard(scene_node)
	scene = wanted
	scene_node = node
	add_child(node)
	move_child(node, 0)
	emit_signal("scene_entered", id)
	return true


func find_scene(id: String) -> Dictionary:
	for each in data["scenes"]:
		if each["id"] == id:
			return each
	return {}


# Returns the texture for an asset id, or null.
func texture(asset: String) -> Texture:
	for name in data["assets"].get(asset, []):
		var path = folder.plus_file("assets").plus_file(name)
		# An exported game contains only the editor's imported copy, not the original file.
		if File.new().file_exists(path + ".import"):
			var imported = load(path) as Texture
			if imported != null:
				imported.flags = 0
				return imported
		var image = Image.new()
		if File.new().file_exists(path) and image.load(path) == OK:
			var made = ImageTexture.new()
			made.create_from_image(image, 0)
			return made
	return null


# An exported game contains only resources, so it reads the text from export.tres.
func _read_json(path: String):
	var file = File.new()
	if file.open(path, File.READ) == OK:
		var text = file.get_as_text()
		file.close()
		return text
	var resource = path.get_basename() + ".tres"
	return load(resource).get_meta("json") if ResourceLoader.exists(resource) else null


func _adapt(native_scene: Dictionary) -> Node:
	if scene_adapter != null:
		return scene_adapter.call_func(native_scene)
	var path = native_scene["native"]
	if typeof(path) != TYPE_STRING or not ResourceLoader.exists(path):
		return null
	return load(path).instance()


func _spawn_all(id: String, entities: Array) -> Node2D:
	var parent = Node2D.new()
	parent.name = id
	for entity in entities:
		if entity["components"].has("instance"):
			parent.add_child(_spawn(entity), true)
	return parent


# Stores the entity's whole dictionary in the node's "kithost" metadata.
func _spawn(entity: Dictionary) -> Node:
	var instance = entity["components"]["instance"]
	var model = archetypes.get(instance["archetype"])
	var node = model.instance() if model != null else Node2D.new()
	for name in [instance["archetype"], entity["name"]]:
		if name:
			node.name = name
	node.set_meta("kithost", entity)
	for tag in instance["tags"]:
		node.add_to_group(tag)
	var place = entity["components"].get("transform")
	if node is Node2D:
		node.visible = instance["visible"]
		if place != null:
			node.position = Vector2(place["x"], place["y"]) * unit
			node.rotation_degrees = place["yaw"]
	return node


func _discard(node: Node) -> void:
	if node != null:
		remove_child(node)
		node.queue_free()
