extends SceneTree
## Plays the jobs in res://jobs.json in Godot 4, and saves their frames over black. Only particles are drawn.

const AT_ONCE: int = 16
## Particles move only while they are drawn, but the frames between need not be large.
const IDLE_PIXELS: int = 16

var _textures: Array[Texture2D] = []


func _initialize() -> void:
	_play_all.call_deferred()


func _play_all() -> void:
	var work: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://jobs.json"))
	for path: String in work["images"]:
		var image := Image.new()
		image.load_png_from_buffer(FileAccess.get_file_as_bytes(path))
		image.generate_mipmaps()
		_textures.append(ImageTexture.create_from_image(image))
		_textures.back().take_over_path(path)
	var jobs: Array = work["jobs"]
	while not jobs.is_empty():
		for _i: int in 3:
			await RenderingServer.frame_post_draw
		var views: Dictionary[SubViewport, Dictionary] = {}
		while views.size() < AT_ONCE and not jobs.is_empty():
			var job: Dictionary = jobs.pop_front()
			seed(int(job["seed"]))
			var effect: Node = load(job["scene"]).instantiate()
			_leave_particles(effect)
			views[_stage(job, effect)] = job
			_play_only_clip(effect)
		for frame: int in range(1, int(work["frames"].back()) + 1):
			var is_saved: bool = float(frame) in work["frames"]
			for view: SubViewport in views:
				_resize(view, views[view], views[view]["pixels"] if is_saved else IDLE_PIXELS)
			await RenderingServer.frame_post_draw
			for view: SubViewport in views if is_saved else {}:
				view.get_texture().get_image().save_png("%s_%04d.png" % [views[view]["out"], frame])
		for view: SubViewport in views:
			view.queue_free()
	quit()


func _leave_particles(node: Node) -> void:
	if node is GPUParticles2D or node is GPUParticles3D or node is CPUParticles2D or node is CPUParticles3D:
		node.emitting = node.emitting or node.one_shot
	elif node is Light2D:
		node.enabled = false
	elif node is CanvasItem:
		node.self_modulate.a = 0
	elif node is GeometryInstance3D:
		node.layers = 0
	if node is RigidBody2D or node is RigidBody3D:
		node.freeze = true
	if node is Camera2D:
		node.enabled = false
	if node is WorldEnvironment:
		node.environment = null
	for child: Node in node.get_children():
		_leave_particles(child)


## As the game's script would, if no clip plays by itself and just one starts particles.
func _play_only_clip(effect: Node) -> void:
	for player: AnimationPlayer in effect.find_children("*", "AnimationPlayer"):
		var starters: Array[String] = []
		for name: String in player.get_animation_list():
			if name != "RESET" and _starts_particles(player.get_animation(name)):
				starters.append(name)
		if player.autoplay.is_empty() and starters.size() == 1:
			player.play(starters[0])


func _starts_particles(clip: Animation) -> bool:
	for track: int in clip.get_track_count():
		for key: int in clip.track_get_key_count(track) if str(clip.track_get_path(track)).ends_with(":emitting") else 0:
			if clip.track_get_key_value(track, key):
				return true
	return false


func _resize(view: SubViewport, job: Dictionary, pixels: int) -> void:
	view.size = Vector2i(pixels, pixels)
	var zoom: float = pixels / job["height"]
	var corner: Vector2 = view.size / 2.0 + Vector2(-job["centre"][0], job["centre"][1]) * zoom
	view.canvas_transform = Transform2D(Vector2(zoom, 0), Vector2(0, zoom), corner)


func _stage(job: Dictionary, effect: Node) -> SubViewport:
	var view := SubViewport.new()
	view.own_world_3d = true
	view.disable_3d = job["flat"]
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.add_child(view)
	if effect is Node2D or effect is Node3D:
		effect.position *= 0
	view.add_child(effect)
	if not job["flat"]:
		var camera := Camera3D.new()
		camera.set_orthogonal(job["height"], 0.1, 1000)
		camera.rotation.x = -job["tilt"]
		camera.position = camera.basis * Vector3(job["centre"][0], job["centre"][1], 500)
		# An import draws a lit card as under an even white light.
		camera.environment = Environment.new()
		camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
		camera.environment.ambient_light_color = Color.WHITE
		camera.environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
		view.add_child(camera)
		if job.has("floor"):
			var ground := GPUParticlesCollisionBox3D.new()
			ground.size = Vector3(1000, 100, 1000)
			ground.position.y = job["floor"] - 50
			view.add_child(ground)
		camera.make_current()
	return view
