extends MeshInstance3D
## Plays an effect's sections one after another, tells of its marks, and hides it when it is over.

## A mark's time has come.
@warning_ignore("unused_signal")
signal marked(mark: StringName)
## The whole effect is over.
signal finished

var _is_ending: bool = false
var _is_stopped: bool = false
var _last_position: float = 0.0

@onready var _player: AnimationPlayer = $AnimationPlayer


func _notification(what: int) -> void:
	# A copy by duplicate() would share the material, and so the frame.
	if what == NOTIFICATION_PARENTED and not is_node_ready():
		material_override = material_override.duplicate()


func _ready() -> void:
	# The player must have moved on before its position is looked at.
	process_priority = _player.process_priority + 1
	_player.animation_finished.connect(_play_after)


func _process(_delta: float) -> void:
	if not _player.is_playing():
		return
	if _is_stopped:
		_is_stopped = false
		show()
	var now: float = _player.current_animation_position
	if _is_ending and now < _last_position:
		_is_ending = false
		_play_after(_player.current_animation, now)
	_last_position = now


## Plays the effect from its start.
func restart() -> void:
	_is_ending = false
	_last_position = 0.0
	_player.stop()
	_player.play(_player.autoplay)


## Lets the loop run out, and then plays what follows it.
func finish() -> void:
	_is_ending = _player.is_playing()


func _play_after(section: StringName, late: float = 0.0) -> void:
	var next: Dictionary = get_meta(&"next")
	_last_position = 0.0
	if next.has(String(section)):
		_player.play(next[String(section)])
		_player.advance(late)
		return
	_player.pause()
	hide()
	_is_ending = false
	_is_stopped = true
	finished.emit()
