# For `scripts/bench sweep`: one scene for each feature. Each is baked with n = 1 and with n = 10.
# `emitter` is merged into the one emitter here, and the rest into the scene.
every:
  size: [384, 384]
  duration: 1
  params: {n: 1}
  camera: {position: [0, 2, 5], target: [0, 1, 0]}
emitter:
  {name: it, start: -1, rate: 300 * $n, life: 1, shape: {type: cone, angle: 35}, position: [0, 0.2, 0], speed: [2, 4],
   gravity: [0, -3, 0], size: [0.15, 0.4], rotation: [0, 360], texture: builtin:smoke, color_over_life: [white, "#ff800000"]}

x-lamp: &lamp {position: [1.5, 2.5, 1], intensity: 6}
x-room: &room [{type: plane, size: 12, texture: builtin:bricks}, {type: box, position: [1, 0.5, -1]}]
x-shadow: &shadow [{<<: *lamp, shadows: true}]
x-mesh: &mesh {mesh: builtin:rock, texture: null, size: 0.12, color_over_life: null, lit: true}
x-path: &path {keys: {0: [0, 2, 5], 1: [3, 2, 4]}}

features:
  sprites: {}
  flipbook and gradient: {emitter: {texture: builtin:puff, flipbook: {crossfade: true}, gradient_map: [red, yellow]}}
  text: {emitter: {texture: {text: "128", outline: 0.1}, size: 0.15}}
  tilted sprites: {emitter: {spin_3d: [200, 100, 0]}}
  lit sprites: {emitter: {lit: true, self_shadow: 1}, lights: [*lamp]}
  dissolve: {emitter: {dissolve: {edge: 0.1}}}
  distortion: {emitter: {texture: builtin:haze, distortion: 3}, lights: [*lamp], objects: *room}
  multiply: {emitter: {blend: multiply}, background: gray}
  cutoff: {emitter: {cutoff: 0.5}}
  trails: {emitter: {size: 0.08, trail: {duration: 0.3}}}
  sorted trails: {emitter: {size: 0.08, trail: {duration: 0.3}}, depth_sort: scene}
  beams: {emitter: {rate: 1}, beams: [{from: [0, 3, 0], to: [0, 0, 0], jitter: 0.3, branches: 20 * $n}]}
  meshes: {emitter: *mesh, lights: [*lamp]}
  pile: {emitter: {<<: *mesh, start: 0, collision: {each_other: true}, size: 0.06}, lights: [*lamp], objects: *room}
  forces: {emitter: {forces: [{type: turbulence, octaves: 3}, {type: vortex}]}}
  collisions: {emitter: {gravity: [0, -12, 0], collision: {bounce: 0.6}}, lights: [*lamp], objects: *room}
  children:
    emitter: {rate: 30 * $n, sub_emitters: [{emitter: child, event: path}]}
    emitters: [{name: child, life: 0.4, size: 0.1}]
  particle lights: {emitter: {light: {max_lights: 6 * $n}}, objects: *room}
  shadows: {emitter: {lit: true}, lights: *shadow, objects: *room}
  moving light: {lights: [{<<: *lamp, position: *path, shadows: true}], objects: *room}
  moving camera: {camera: {position: *path, target: [0, 1, 0]}, lights: *shadow, objects: *room}
  bloom and supersampling: {post: {bloom: 1, supersample: 2, tonemap: aces}}
  palette and outline: {post: {palette: [black, red, white], hard_alpha: 0.5, outline: 1}}
  blur: {emitter: {blur: true, size: 0.1}}
  shutter: {motion_blur: {shutter: 180}}
  tile: {camera: {height: 3}, tile: xy}
  loop: {loop: true, emitter: {start: 0}}
  passes: {sheet: {pass: [color, normal, motion, six_way, depth]}}
  fit: {camera: {position: [0, 2, 5], target: [0, 1, 0], fit: true}}
  gas:
    emitter: {forces: [{type: gas}], size: 0.05}
    volumes: [{position: [0, 1.2, 0], resolution: "round(48 * pow($n, 1 / 3))", sources: [{shape: {type: sphere, radius: 0.4}, position: [0, -0.8, 0], fuel: 1, heat: 1}]}]
  liquid:
    emitter: {start: 0, rate: 2000 * $n, size: "0.04 / pow($n, 1 / 3)", liquid: water, shape: {type: cone, radius: 0.15, angle: 20},
              texture: null, rotation: null, color_over_life: null}
    objects: [{type: plane, size: 12, visible: false}]
