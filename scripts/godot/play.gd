# Plays the jobs in res://jobs.json, and saves their frames over black. Only particles are drawn.
extends SceneTree

const AT_ONCE = 16

var textures = []


func supply(path):
	var image = Image.new()
	image.load(path)
	var texture = ImageTexture.new()
	texture.create_from_image(image, Texture.FLAG_FILTER)
	texture.take_over_path(path)
	textures.append(texture)


func leave_particles(node):
	if "Particles" in node.get_class():
		node.emitting = node.emitting or node.one_shot
	elif node is CanvasItem:
		node.self_modulate.a = 0
	elif node is VisualInstance:
		node.layers = 0
	if node is RigidBody or node is RigidBody2D:
		node.mode = RigidBody.MODE_STATIC
	if node is Camera or node is Camera2D:
		node.current = false
	if node is WorldEnvironment:
		node.environment = null
	for child in node.get_children():
		leave_particles(child)


func stage(job, effect):
	var view = Viewport.new()
	view.size = Vector2(job.pixels, job.pixels)
	view.own_world = true
	view.render_target_v_flip = true
	view.render_target_update_mode = Viewport.UPDATE_ALWAYS
	root.add_child(view)
	if job.flat:
		var zoom = job.pixels / job.height
		var corner = view.size / 2 + Vector2(-job.centre[0], job.centre[1]) * zoom
		view.canvas_transform = Transform2D(Vector2(zoom, 0), Vector2(0, zoom), corner)
	else:
		var camera = Camera.new()
		camera.set_orthogonal(job.height, 0.1, 1000)
		camera.translation = Vector3(job.centre[0], job.centre[1], 500)
		view.add_child(camera)
	if effect is Node2D:
		effect.position = Vector2()
	elif effect is Spatial:
		effect.translation = Vector3()
	view.add_child(effect)
	return view


func _initialize():
	var file = File.new()
	file.open("res://jobs.json", File.READ)
	var work = parse_json(file.get_as_text())
	for path in work.images:
		supply(path)
	yield(self, "idle_frame")  # the first step of all is a whole second
	while not work.jobs.empty():
		yield(VisualServer, "frame_post_draw")
		var views = {}
		while views.size() < AT_ONCE and not work.jobs.empty():
			var job = work.jobs.pop_front()
			seed(int(job.seed))
			var effect = load(job.scene).instance()
			leave_particles(effect)
			views[job.out] = stage(job, effect)
		for frame in range(1, int(work.frames.back()) + 1):
			yield(VisualServer, "frame_post_draw")
			for out in views:
				if float(frame) in work.frames:
					var image = views[out].get_texture().get_data()
					image.convert(Image.FORMAT_RGB8)
					image.save_png("%s_%04d.png" % [out, frame])
		for view in views.values():
			view.queue_free()
	quit()
