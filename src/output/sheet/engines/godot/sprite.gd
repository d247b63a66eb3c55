extends AnimatedSprite2D
## Tells of an effect's marks, and plays its sections one after another.

## A mark's frame has come.
signal marked(mark: StringName)

var _is_ending: bool = false
var _last_shown: Array = []


func _ready() -> void:
	frame_changed.connect(_tell_marks)
	animation_looped.connect(_on_looped)
	animation_finished.connect(_play_next)
	_tell_marks.call_deferred()


## Lets the looping section run out, and then plays what follows it.
func finish() -> void:
	_is_ending = true


func _tell_marks() -> void:
	if _last_shown == [animation, frame]:
		return
	_last_shown = [animation, frame]
	var marks: Dictionary = sprite_frames.get_meta(&"marks", {})
	for mark: Dictionary in marks.get(String(animation), []):
		if mark["frame"] == frame:
			marked.emit(StringName(mark["name"]))


func _on_looped() -> void:
	if _is_ending:
		_is_ending = false
		_play_next()


func _play_next() -> void:
	var next: Dictionary = sprite_frames.get_meta(&"next", {})
	_last_shown = []
	if next.has(String(animation)):
		play(next[String(animation)])
		_tell_marks()
