# The scenes in which scripts/make-reference shows each field. A picture is a scene's first frame.

every: {size: [112, 112], duration: 0.04, prewarm: 1.2, background: "#181b24", post: {supersample: 2}}

x-near: &near {position: [0, 1.2, 4.2], target: [0, 1.2, 0]}
x-low: &low {position: [0, 0.9, 3], target: [0, 0.9, 0]}
x-above: &above {position: [0, 2.4, 3.6], target: [0, 0.6, 0]}
x-sun: &sun {type: directional, direction: [0.7, -0.8, -0.6], intensity: 1.3}
x-lights: &lights [*sun, {type: ambient, intensity: 0.2}]
x-floor: &floor {type: plane, size: 5, color: slategray}
x-jet: &jet {rate: 70, life: 1.2, shape: {type: cone, angle: 18}, speed: 3.8, gravity: [0, -3, 0], size: 0.3, color: orange}
x-one: &one {position: [0, 1.2, 0], bursts: [{count: 1}], life: 9, speed: 0, size: 2.6}
x-hot: &hot {shape: {type: sphere, radius: 0.3}, position: [0, -1.2, 0], heat: 1, fuel: 0.7, noise: 0.6}
x-gas: &gas {position: [0, 1.3, 0], resolution: 64, sources: [*hot]}

stages:
  jet: {camera: *near, emitters: [*jet]}
  glow: {camera: *near, emitters: [{<<: *jet, rate: 110, size: 0.5, color: "#ff7020", blend: additive}]}
  sparks: {camera: *near, emitters: [{<<: *jet, rate: 30, size: 0.2, texture: builtin:disc, intensity: 2}]}
  # Its particles get older from left to right.
  row:
    camera: *near
    emitters: [{position: [-1.5, 1.2, 0], direction: 0, speed: 3, rate: 4.45, life: 1.05, size: 0.75, texture: builtin:leaf}]
  one: {camera: *near, emitters: [{<<: *one, texture: builtin:disc, color: steelblue}]}
  text: {camera: *near, background: "#7888a0", emitters: [{<<: *one, size: 1.3, texture: {text: "128", outline: 0.08}}]}
  blobs: {camera: *near, emitters: [{<<: *jet, rate: 22, size: 1.1}]}
  puffs:
    camera: *near
    lights: *lights
    emitters: [{<<: *jet, rate: 30, speed: 3.4, size: 1.1, texture: builtin:smoke, rotation: [0, 360], color: white}]
  dots:
    camera: *near
    emitters: [{<<: *one, bursts: [{count: 900}], size: 0.1, color: orange, shape: {type: circle, radius: 1.2}}]
  moving:
    camera: *near
    emitters: [{<<: *jet, speed: 3.4, shape: {type: cone, angle: 5}, position: {keys: {0: [-1.3, 0, 0], 1.2: [0.6, 0, 0]}}}]
  paths:
    camera: *near
    emitters:
      - {position: [0, 1.2, 0], shape: {type: ring, radius: 0.5, even: true}, bursts: [{count: 14}], life: 9,
         speed: 0.6, size: 0.16, color: orange, trail: {duration: 2, width_over_length: [1, 0.3]}}
  tails: {camera: *near, emitters: [{<<: *jet, rate: 7, shape: {type: cone, angle: 30}, trail: {duration: 0.4}}]}
  meshes:
    camera: *near
    lights: *lights
    emitters: [{<<: *jet, rate: 9, shape: {type: cone, angle: 30}, size: 0.6, rotation: [0, 360], mesh: builtin:box, lit: true}]
  ball: {camera: *near, emitters: [{<<: *one, mesh: builtin:sphere, color: deepskyblue}]}
  model:
    camera: {position: [1.1, 1.1, 2], target: [0, 0, 0]}
    lights: *lights
    emitters: [{bursts: [{count: 1}], life: 9, speed: 0, size: 1.15, lit: true, color: tan}]
  still_life: {camera: *above, lights: *lights, objects: [{type: box, color: tan, position: [0, 0.5, 0], orientation: [0, 30, 0]}, *floor]}
  lamp:
    camera: *above
    lights: [{type: point, position: [-1, 1.6, 1], intensity: 3}]
    objects: [{type: sphere, position: [0, 0.5, 0]}, *floor]
  bouncing:
    camera: *near
    objects: [{type: box, size: [9, 0.1, 0.1], position: [0, -0.05, 0], emissive: gray}]
    emitters: [{position: [-1.5, 2.4, 0], velocity: [2, 0, 0], rate: 40, life: 9, gravity: [0, -20, 0], size: 0.2, color: orange, start: -0.3}]
  rockets:
    camera: *near
    emitters:
      - {name: rocket, position: [0, 0.1, 0], bursts: [{time: 0.3, count: 1}, {time: 0.8, count: 1}], life: 0.6, velocity: [0, 2.2, 0],
         size: 0.5, color: orange, sub_emitters: [{emitter: spark, count: 30}]}
      - {name: spark, life: 0.5, speed: 3.5, size: 0.25}
  beam: {camera: *near, beams: [{from: [-1.3, 0.4, 0], to: [1.3, 2, 0], width: 0.4, color: skyblue}]}
  bolt: {camera: *near, beams: [{from: [0, 2.8, 0], to: [0, -0.4, 0], width: 0.16, color: skyblue, jitter: {amount: 0.6}}]}
  fire: {camera: *low, volumes: [*gas]}
  flame: {camera: *low, volumes: [{<<: *gas, burn: {rate: 4, smoke: 0.02}, cooling: 2.5}]}
  smoke: {camera: *low, volumes: [{<<: *gas, color: "#bbb", fire: 0, sources: [{<<: *hot, fuel: 0, smoke: 1}]}]}
  splash:
    camera: {position: [0, 1, 1.6], target: [0, 0.35, 0]}
    prewarm: 0.3
    objects: [{type: plane, size: 9, visible: false}]
    emitters:
      - {shape: {type: cone, radius: 0.2, angle: 30, fan: true, shell: true}, position: [0, 0.03, 0], rate: 24000, duration: 0.15,
         speed: {keys: {0: 4.2, 0.15: 1.2}}, gravity: [0, -7, 0], size: 0.025, life: 9, liquid: {type: water},
         forces: [{type: turbulence, strength: 8, size: 0.4}]}

# For each block of the reference: its stage, and the path to it there.
blocks:
  scene: [jet, ""]
  background: [jet, background]
  camera: [still_life, camera]
  post: [glow, post]
  bloom: [sparks, post.bloom]
  outline: [sparks, post.outline]
  motion-blur: [sparks, motion_blur]
  light: [lamp, lights.0]
  object: [still_life, objects.0]
  force: [paths, emitters.0.forces.0]
  volume: [smoke, volumes.0]
  source: [fire, volumes.0.sources.0]
  shape: [dots, emitters.0.shape]
  gas-turbulence: [fire, volumes.0.turbulence]
  disturbance: [smoke, volumes.0.disturbance]
  bound: [smoke, volumes.0.bound]
  burn: [fire, volumes.0.burn]
  cutoff: [blobs, emitters.0.cutoff]
  fire: [flame, volumes.0.fire]
  beam: [beam, beams.0]
  jitter: [bolt, beams.0.jitter]
  branches: [bolt, beams.0.branches]
  dissolve: [one, emitters.0.dissolve]
  emitter: [jet, emitters.0]
  burst: [dots, emitters.0.bursts.0]
  collision: [bouncing, emitters.0.collision]
  liquid: [splash, emitters.0.liquid]
  toon: [splash, emitters.0.liquid.toon]
  sub-emitter: [rockets, emitters.0.sub_emitters.0]
  fresnel: [ball, emitters.0.fresnel]
  trail: [tails, emitters.0.trail]
  particle-light: [lamp, emitters.0.light]
  text: [text, emitters.0.texture]

# What some fields need instead: another `stage`, and values by their paths. `~.` is the block's own.
fields:
  scene.color_space: {stage: glow}
  post.dither: {~.palette: [black, darkred, orange, white]}
  post.hard_alpha: {stage: blobs, background: transparent, ~.supersample: 1}
  camera.fit: {stage: jet, emitters.0.scale: 0.4}
  bloom.threshold bloom.radius: {~.intensity: 1.2}
  outline.width: {~.color: white}
  outline.color: {~.width: 2}
  motion-blur.fade motion-blur.rate: {emitters.0.blur: true, emitters.0.rate: 8}
  motion-blur.shutter motion-blur.samples: {fps: 6, duration: 0.17, ~.shutter: 360, emitters.0.rate: 12}
  light.type: {lights: [{}], objects.0.position: [0, 0.5, -1.2], objects.1.position: [0, -0.4, 0]}
  trail.type: {emitters.0.trail: {}}
  light.direction: {stage: still_life}
  light.shadow_softness: {~.shadows: true}
  object.texture_repeat: {~.texture: builtin:bricks}
  object.holdout: {objects.1.visible: false, emitters: [{<<: *one, position: [0, 0.3, -1.5], color: orange, size: 5}]}
  object.cast_shadows: {lights.0.shadows: true}
  force.strength force.size: {emitters.0.forces: [{type: turbulence, strength: 3}]}
  volume.cooling volume.shredding: {stage: flame}
  volume.wisps: {~.dissipation: 2.5, ~.detail: 1}
  volume.color_over_age: {~.color: white}
  volume.rim: {lights: [{type: directional, direction: [0.2, -0.2, 1]}]}
  source.smoke source.velocity source.expansion: {stage: smoke}
  source.heat: {~.fuel: 0, ~.smoke: 0.2}
  fire.soot fire.glow: {stage: fire, volumes.0.color: white}
  fire.opacity: {background: "#8090a8"}
  bound.radius: {~.position: [0, -0.6, 0]}
  shape.size: {emitters.0.shape: {type: box}}
  shape.angle: {stage: jet}
  shape.fan: {stage: jet, ~.radius: 0.5, ~.angle: 30, emitters.0.trail: {duration: 1}, emitters.0.rate: 20, emitters.0.size: 0.12}
  shape.thickness: {~.type: ring, ~.radius: 1.1}
  shape.arc_start: {~.arc: 90}
  shape.even shape.places: {~.type: ring, ~.even: true, emitters.0.bursts: [{count: 20}], emitters.0.size: 0.4}
  shape.closed shape.segments: {emitters.0.shape: {type: path, points: [[-1, -1], [-1, 1], [1, 1], [1, -1]]}}
  beam.tiles: {~.texture: builtin:star, ~.width: 0.8}
  beam.ends: {~.texture: builtin:square, ~.from: [-0.9, 0.7, 0], ~.to: [0.9, 1.7, 0], ~.width: 0.6}
  branches.count branches.length branches.angle branches.width: {beams.0.branches: {count: 6, length: 0.5, angle: 60}}
  cutoff.bands cutoff.colors: {~.alpha: 0.1, emitters.0.color: "#ffa50080"}
  trail.texture trail.ends: {~.width: 2, ~.width_over_length: 1, ~.head: false, ~.texture: builtin:square, emitters.0.rate: 3}
  trail.tiles: {~.width: 2, ~.width_over_length: 1, ~.head: false, ~.texture: builtin:star, emitters.0.rate: 3}
  emitter.texture: {stage: one, ~.color: white, ~.size: 1.9}
  dissolve.softness dissolve.edge: {~.amount_over_life: 0.5}
  dissolve.edge_color: {~.amount_over_life: 0.5, ~.edge: 0.15}
  emitter.direction emitter.spread: {~.shape: point, ~.direction: 90, ~.spread: 8}
  emitter.inherit_velocity emitter.space: {stage: moving}
  ? emitter.aspect emitter.size_over_life emitter.width_over_life emitter.height_over_life emitter.rotation
    emitter.spin emitter.rotation_3d emitter.spin_3d emitter.color_over_life emitter.alpha_over_life
    emitter.intensity_over_life emitter.scroll
  : {stage: row}
  emitter.pivot: {stage: one, ~.texture: builtin:leaf, ~.size: 1.4, ~.bursts: [{count: 5}], ~.rotation: [-70, 70]}
  emitter.newest_behind: {stage: row, ~.texture: builtin:disc, ~.size: 1.1, ~.color_over_life: [white, red]}
  emitter.rotate_to_launch: {stage: paths, ~.trail: null, ~.texture: builtin:leaf, ~.size: 0.6, ~.rotation: -90}
  emitter.color emitter.color_by_speed: {~.color: white}
  emitter.hue: {~.color: red}
  emitter.gradient_map: {stage: puffs}
  emitter.filter: {stage: one, ~.texture: {text: a, resolution: 8}, ~.size: 4}
  emitter.blend: {stage: blobs, background: "#506888"}
  emitter.blur: {stage: sparks, ~.rate: 8}
  emitter.billboard: {camera: *above, ~.texture: builtin:leaf, ~.rate: 14, ~.size: 0.6, ~.speed: 3.2, ~.shape.angle: 40}
  emitter.stretch: {~.billboard: velocity, ~.size: 0.12, ~.rate: 40}
  emitter.softness: {stage: still_life, objects.0.visible: false, emitters: [{<<: *one, position: [0, 0.3, 0], color: orange, size: 3}]}
  emitter.lit: {stage: puffs, lights: [{position: [1.2, 1, 1], color: orange, intensity: 3}]}
  emitter.self_shadow: {stage: puffs, ~.lit: true}
  emitter.mesh emitter.mesh_scale: {stage: meshes}
  emitter.cutoff: {stage: blobs}
  emitter.distortion: {stage: one, ~.texture: builtin:haze, ~.color: null, background: {image: builtin:bricks}}
  collision.friction: {~.bounce: 0, emitters.0.gravity: [0, -9, 0], emitters.0.position: [-1.5, 0.7, 0], emitters.0.rate: 14}
  liquid.refraction: {background: {image: builtin:bricks}}
  liquid.glow liquid.crust: {~.type: lava}
  liquid.clarity liquid.gloss: {~.type: slime}
  liquid.stickiness: {emitters.0.speed: 3, emitters.0.duration: 0.05, emitters.0.shape.angle: 88}
  sub-emitter.event: {~.count: 5}
  fresnel.brightness: {~.opacity: 0, emitters.0.color: "#204870"}
  particle-light.intensity: {lights: [], emitters: [{<<: *jet, rate: 5, position: [0, 0.3, 1], speed: 2.6}]}
  text.align: {emitters.0.texture.text: "Level\nup", emitters.0.size: 0.9}

# Each is shown beside the same scene without it.
forces:
  acceleration: {strength: 1}
  wind: {strength: 1.5}
  drift: {strength: 0.5}
  turbulence: {strength: 3}
  vortex: {strength: 1.2, pull: 0.4, axis: [0, 0, 1]}
  attractor: {strength: 1.6, position: [0, 1, 0]}
  radial: {strength: 0.6}
  tangential: {strength: 1}
  orbit: {strength: 120}
  steer: {strength: 80}
  veer: {strength: 60}
  speed_limit: {strength: 0.2}
  gas: {strength: 1}
  thrust: {strength: 0.6}
  damping: {strength: 0.6}
  radial_drift: {strength: 0.4}
  noise_drift: {strength: 0.9}
  leash: {strength: 0.2}

# Their tails show the way that particles set off.
shapes:
  point: {}
  sphere: {radius: 1}
  circle: {radius: 1}
  cone: {radius: 0.6, angle: 35}
  box: {size: 1.6}
  line: {size: 2.4}
  ring: {radius: 1}
  torus: {radius: 0.9, thickness: 0.5}
  path: {points: [[-1.2, -0.8], [-0.4, 0.8], [0.4, -0.8], [1.2, 0.8]]}
  points: {points: [[-1, -0.8], [0, 0.8], [1, -0.8]]}
  mesh: {mesh: builtin:cone, scale: 2}
  image: {image: {text: GO}, size: 2.8}
  beam: {}
