extends MeshInstance3D
## Tells of an effect's marks, and plays its sections one after another.

## A mark's time has come.
@warning_ignore("unused_signal")
signal marked(mark: StringName)

var _is_ending: bool = false
var _last_position: float = 0.0

@onready var _player: AnimationPlayer = $AnimationPlayer


func _ready() -> void:
	# The player must have moved on before its position is looked at.
	process_priority = _player.process_priority + 1
	_player.animation_finished.connect(_play_after)


func _process(_delta: float) -> void:
	if not _player.is_playing():
		return
	var now: float = _player.current_animation_position
	if _is_ending and now < _last_position:
		_is_ending = false
		_play_after(_player.current_animation, now)
	_last_position = now


## Lets the looping section run out, and then plays what follows it.
func finish() -> void:
	_is_ending = true


func _play_after(section: StringName, late: float = 0.0) -> void:
	var next: Dictionary = get_meta(&"next")
	_last_position = 0.0
	if next.has(String(section)):
		_player.play(next[String(section)])
		_player.advance(late)
