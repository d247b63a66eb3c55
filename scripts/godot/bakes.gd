extends SceneTree
## Plays the baked scenes of res://jobs.json as they are, and saves a picture of each of their frames.

const TICKS_IN_FRAME: int = 4


func _initialize() -> void:
	_play_all.call_deferred()


func _play_all() -> void:
	for job: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("res://jobs.json")):
		await _play(job)
	quit()


func _play(job: Dictionary) -> void:
	var view := SubViewport.new()
	view.size = Vector2i(job["size"][0], job["size"][1])
	view.own_world_3d = true
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.add_child(view)
	var effect: Node = _instantiate(job["scene"])
	if effect is Node2D:
		_stage_flat(job, view, effect)
	else:
		_stage_deep(job, view, effect)
	await RenderingServer.frame_post_draw
	var events: Array = []
	var shown: Array[int] = [0]
	if effect.has_signal(&"marked"):
		effect.connect(&"marked", func(mark: StringName) -> void: events.append([mark, shown[0]]))
	if effect.has_signal(&"finished"):
		effect.connect(&"finished", func() -> void: events.append(["finished", shown[0]]))
	view.add_child(effect)
	var player: AnimationPlayer = effect.get_node_or_null(^"AnimationPlayer")
	var tick: int = 0
	while shown[0] < job["frames"]:
		await RenderingServer.frame_post_draw
		# Between two frames, motion vectors would show neither.
		var is_due: bool = tick % TICKS_IN_FRAME == 1
		if job["blends"]:
			is_due = roundi(player.current_animation_position * 120) % TICKS_IN_FRAME == job["phase"]
		if is_due:
			view.get_texture().get_image().save_png("%s_%04d.png" % [job["out"], shown[0]])
			shown[0] += 1
			if shown[0] == job["finish_at"]:
				effect.call(&"finish")
			if shown[0] == job["restart_at"]:
				effect.call(&"restart")
				tick = -1
		tick += 1
	FileAccess.open(job["out"] + ".json", FileAccess.WRITE).store_string(JSON.stringify(events))
	view.free()


func _instantiate(path: String) -> Node:
	var resource: Resource = load(path)
	if resource is PackedScene:
		return resource.instantiate()
	var sprite := AnimatedSprite2D.new()
	sprite.sprite_frames = resource
	sprite.play(resource.get_animation_names()[0])
	return sprite


func _stage_flat(job: Dictionary, view: SubViewport, effect: Node2D) -> void:
	var ground := ColorRect.new()
	ground.color = Color(job["ground"])
	ground.size = view.size
	view.add_child(ground)
	effect.position = Vector2(job["pivot"][0], job["pivot"][1]) * Vector2(view.size)


func _stage_deep(job: Dictionary, view: SubViewport, effect: MeshInstance3D) -> void:
	var camera := Camera3D.new()
	var metres: Vector2 = Vector2(view.size) / job["pixels_per_metre"]
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.size = metres.y
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color(job["ground"])
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_DISABLED
	camera.environment.sky = Sky.new()
	camera.environment.sky.sky_material = ProceduralSkyMaterial.new()
	camera.environment.reflected_light_source = Environment.REFLECTION_SOURCE_SKY
	# From one side, since the quad must face the camera wherever that is.
	camera.rotation.y = 1.0
	var offset := Vector2(0.5 - job["pivot"][0], job["pivot"][1] - 0.5) * metres
	camera.position = camera.basis * Vector3(offset.x, offset.y, 20.0)
	view.add_child(camera)
	if job["turned"]:
		effect.basis = camera.basis * Basis(Vector3.DOWN, Vector3.LEFT, Vector3.BACK)
	if job["lamp"] != null:
		var lamp := DirectionalLight3D.new()
		var towards := Vector3(job["lamp"][0], job["lamp"][1], job["lamp"][2])
		lamp.basis = camera.basis * Basis.looking_at(-towards, Vector3(1.0, 1.0, 0.0))
		view.add_child(lamp)
