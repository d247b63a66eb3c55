# The twin of fill and textured in ../scenes, baked to PNG frames by Godot 3.
# Usage: xvfb-run -a godot3-runner --path godot/ --fixed-fps 30 -s bake.gd SPRITE OUT_DIR
extends SceneTree

const SIDE = 1024
const FRAMES = 30


func cloud(sprite):
	var image = Image.new()
	image.load(sprite)
	var node = CPUParticles2D.new()
	node.texture = ImageTexture.new()
	node.texture.create_from_image(image, Texture.FLAG_FILTER)
	node.material = CanvasItemMaterial.new()
	node.material.blend_mode = CanvasItemMaterial.BLEND_MODE_ADD
	node.position = Vector2(SIDE, SIDE) / 2
	node.amount = 2000
	node.preprocess = 1
	node.gravity = Vector2()
	node.spread = 180
	node.initial_velocity = SIDE * 0.4
	node.initial_velocity_random = 0.75
	node.angle = 360
	node.angle_random = 1
	node.color_ramp = Gradient.new()
	node.color_ramp.colors = PoolColorArray([Color(1, 0.6, 0.2, 0.5), Color(1, 0.1, 0, 0)])
	return node


func _initialize():
	var arguments = OS.get_cmdline_args()
	var view = Viewport.new()
	view.size = Vector2(SIDE, SIDE)
	view.usage = Viewport.USAGE_2D_NO_SAMPLING
	view.hdr = false
	view.render_target_update_mode = Viewport.UPDATE_ALWAYS
	root.add_child(view)
	yield(self, "idle_frame")  # the first step of all is a whole second
	yield(VisualServer, "frame_post_draw")
	view.add_child(cloud(arguments[-2]))
	for frame in FRAMES:
		yield(VisualServer, "frame_post_draw")
		view.get_texture().get_data().save_png("%s/frame_%04d.png" % [arguments[-1], frame])
	quit()
