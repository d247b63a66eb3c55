@tool
extends EditorImportPlugin
## Bakes a scene with pfxrender, and keeps the sheet inside the SpriteFrames.

const PROGRAM_SETTING: String = "pfxrender/program"
const WORK: String = "res://.godot/pfxrender"
## For each scene: what it was imported to, and the time and the MD5 of each file that it read.
const RECORDS: String = WORK + "/inputs.cfg"

var is_busy: bool = false

var _records := ConfigFile.new()


func _init() -> void:
	_records.load(RECORDS)


## The scenes of which an input has changed, with their imported files. Each change is told once.
func take_stale() -> Dictionary[String, String]:
	var stale: Dictionary[String, String] = {}
	for scene: String in _records.get_sections():
		var inputs: Dictionary = _records.get_value(scene, "inputs")
		for path: String in inputs:
			if _time_of(path) != inputs[path][0]:
				var now: Array = _state_of(path)
				if now[1] != inputs[path][1] and FileAccess.file_exists(scene):
					stale[scene] = _records.get_value(scene, "result")
				inputs[path] = now
	return stale


func _get_importer_name() -> String:
	return "pfxrender.sprite_frames"


func _get_visible_name() -> String:
	return "pfxrender SpriteFrames"


func _get_recognized_extensions() -> PackedStringArray:
	return ["pfx.yaml"]


func _get_save_extension() -> String:
	return "res"


func _get_resource_type() -> String:
	return "SpriteFrames"


func _get_import_options(_path: String, _preset: int) -> Array[Dictionary]:
	return [
		{"name": "premultiplied_alpha", "default_value": false},
		{"name": "arguments", "default_value": PackedStringArray()},
	]


func _can_import_threaded() -> bool:
	return false


func _import(
	source: String,
	save_path: String,
	options: Dictionary,
	_variants: Array[String],
	_generated: Array[String]
) -> Error:
	is_busy = true
	var folder: String = WORK.path_join(source.md5_text())
	var arguments: PackedStringArray = ["sheet", ProjectSettings.globalize_path(source)]
	arguments.append_array(["-o", ProjectSettings.globalize_path(folder.path_join("sheet.png"))])
	arguments.append_array(["--engine", "godot", "--pass", "color", "--json", "--quiet", "--force"])
	arguments.append_array(["--set", "sheet.channels=[]", "--set", "sheet.texture_format=[]"])
	arguments.append_array(["--alpha", "premultiplied" if options["premultiplied_alpha"] else "straight"])
	arguments.append_array(options["arguments"])
	var report: Dictionary = _run(arguments)
	var result: String = save_path + ".res"
	_record(source, result, report.get("inputs", []))
	_show(source, report.get("problems", []))
	var error: Error = FAILED
	if not report.get("scenes", []).is_empty():
		_rename(folder.path_join("sheet.tres"), source.get_file().get_basename())
		error = _save(folder, report["scenes"][0]["files"], result)
	is_busy = false
	return error


func _program() -> String:
	var chosen: String = EditorInterface.get_editor_settings().get_setting(PROGRAM_SETTING)
	var plugin := ConfigFile.new()
	plugin.load(get_script().resource_path.get_base_dir().path_join("plugin.cfg"))
	var installer: String = plugin.get_value("pfxrender", "program", "")
	if not chosen.is_empty():
		return chosen
	return installer if FileAccess.file_exists(installer) else "pfxrender"


## OS.execute() would pass the file names through a shell.
func _run(arguments: PackedStringArray) -> Dictionary:
	var process: Dictionary = OS.execute_with_pipe(_program(), arguments, false)
	var output := PackedByteArray()
	var errors := PackedByteArray()
	var is_running: bool = not process.is_empty()
	while is_running:
		is_running = OS.is_process_running(process["pid"])
		output.append_array(_drain(process["stdio"]))
		errors.append_array(_drain(process["stderr"]))
		OS.delay_msec(5)
	var json := JSON.new()
	if json.parse(output.get_string_from_utf8()) == OK and json.data is Dictionary:
		return json.data
	push_error(
		(
			"pfxrender did not run. Choose the program in Editor Settings, under %s. %s"
			% [PROGRAM_SETTING, errors.get_string_from_utf8()]
		)
	)
	return {}


func _drain(pipe: FileAccess) -> PackedByteArray:
	var all := PackedByteArray()
	var part: PackedByteArray = pipe.get_buffer(4096)
	while not part.is_empty():
		all.append_array(part)
		part = pipe.get_buffer(4096)
	return all


func _show(source: String, problems: Array) -> void:
	for problem: Dictionary in problems:
		var file: String = problem["file"]
		var place: String = source
		if file.is_absolute_path() and problem["line"] > 0:
			place = "%s:%d:%d" % [ProjectSettings.localize_path(file), problem["line"], problem["column"]]
		var text: String = "%s: %s" % [place, problem["message"]]
		if problem["severity"] == "error":
			push_error(text)
		else:
			push_warning(text)


## The animations of fire.pfx.yaml start with "fire", and not with "fire.pfx".
func _rename(resource: String, name: String) -> void:
	var text: String = FileAccess.get_file_as_string(resource)
	text = text.replace('"' + name.json_escape(), '"' + name.get_basename().json_escape())
	FileAccess.open(resource, FileAccess.WRITE).store_string(text)


func _save(folder: String, files: Array, result: String) -> Error:
	# The resource finds its pages in Godot's cache, since these images are never imported.
	var pages: Array[Texture2D] = []
	for file: String in files:
		if file.get_extension() == "png":
			var image := Image.new()
			image.load_png_from_buffer(FileAccess.get_file_as_bytes(file))
			var page := PortableCompressedTexture2D.new()
			page.keep_compressed_buffer = true
			page.create_from_image(image, PortableCompressedTexture2D.COMPRESSION_MODE_LOSSLESS)
			page.take_over_path(folder.path_join(file.get_file()))
			pages.append(page)
	var frames: Resource = ResourceLoader.load(
		folder.path_join("sheet.tres"), "", ResourceLoader.CACHE_MODE_IGNORE
	)
	for page: Texture2D in pages:
		page.resource_path = ""
	for file: String in files:
		DirAccess.remove_absolute(file)
	DirAccess.remove_absolute(folder)
	return FAILED if frames == null else ResourceSaver.save(frames, result)


func _record(source: String, result: String, paths: Array) -> void:
	var inputs: Dictionary = {}
	for path: String in paths:
		inputs[ProjectSettings.localize_path(path)] = _state_of(path)
	_records.set_value(source, "result", result)
	_records.set_value(source, "inputs", inputs)
	DirAccess.make_dir_recursive_absolute(WORK)
	_records.save(RECORDS)


func _time_of(path: String) -> int:
	return FileAccess.get_modified_time(path) if FileAccess.file_exists(path) else 0


## A file that was saved within this second may be saved again in it, so its time proves nothing.
func _state_of(path: String) -> Array:
	var time: int = _time_of(path)
	var is_settled: bool = time < int(Time.get_unix_time_from_system()) - 1
	return [time if is_settled else -1, FileAccess.get_md5(path) if time > 0 else ""]
