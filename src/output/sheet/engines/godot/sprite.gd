extends AnimatedSprite2D
## Plays an effect's sections one after another, tells of its marks, and hides it when it is over.

## A mark's frame has come.
signal marked(mark: StringName)
## The whole effect is over.
signal finished

var _is_ending: bool = false
var _is_over: bool = false
var _last_shown: Array = []

@onready var _first: StringName = animation


func _ready() -> void:
	frame_changed.connect(_on_frame)
	animation_changed.connect(_on_frame, CONNECT_DEFERRED)
	animation_looped.connect(_on_looped)
	animation_finished.connect(_play_next)
	_on_frame.call_deferred()


## Plays the effect from its start.
func restart() -> void:
	_is_ending = false
	_last_shown = []
	stop()
	play(_first)
	_on_frame()


## Lets the loop run out, and then plays what follows it.
func finish() -> void:
	_is_ending = is_playing()


func _on_frame() -> void:
	if _last_shown == [animation, frame]:
		return
	_last_shown = [animation, frame]
	if _is_over:
		_is_over = false
		show()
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
	if next.has(String(animation)):
		play(next[String(animation)])
		_on_frame()
		return
	pause()
	hide()
	_last_shown = [animation, frame]
	_is_ending = false
	_is_over = true
	finished.emit()
