@tool
extends EditorPlugin
## Imports *.pfx.yaml as SpriteFrames, and again when a file that a scene reads has changed.

const Importer := preload("importer.gd")
const SECONDS_BETWEEN_LOOKS: float = 1.0

var _importer: Importer = Importer.new()
var _waited: float = 0.0


func _enter_tree() -> void:
	var settings: EditorSettings = EditorInterface.get_editor_settings()
	if not settings.has_setting(Importer.PROGRAM_SETTING):
		settings.set_setting(Importer.PROGRAM_SETTING, "")
	settings.add_property_info(
		{"name": Importer.PROGRAM_SETTING, "type": TYPE_STRING, "hint": PROPERTY_HINT_GLOBAL_FILE}
	)
	add_import_plugin(_importer)
	# The editor's first scan imports whatever has lost its result, unless it failed the last time.
	var stale: Dictionary[String, String] = _importer.take_stale()
	for scene: String in stale:
		DirAccess.remove_absolute(stale[scene])
		var settings_file := ConfigFile.new()
		if settings_file.load(scene + ".import") == OK and settings_file.has_section_key("remap", "valid"):
			settings_file.erase_section_key("remap", "valid")
			settings_file.set_value("remap", "path", stale[scene])
			settings_file.save(scene + ".import")


func _exit_tree() -> void:
	remove_import_plugin(_importer)


func _process(delta: float) -> void:
	_waited += delta
	var files: EditorFileSystem = EditorInterface.get_resource_filesystem()
	if _waited < SECONDS_BETWEEN_LOOKS or files.is_scanning() or _importer.is_busy:
		return
	_waited = -INF  # an import lets the editor go on, and so comes here again
	var stale := PackedStringArray(_importer.take_stale().keys())
	if not stale.is_empty():
		files.reimport_files(stale)
	_waited = 0.0
