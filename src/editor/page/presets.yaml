# What the editor adds. Lengths suit a view that is about four units high, with the ground at 0.

# Of each list at the top of a scene.
adds:
  emitters:
    sparks:
      rate: 120
      life: [0.6, 1.1]
      shape: {type: cone, angle: 25}
      speed: [3, 5]
      gravity: [0, -6, 0]
      size: 0.1
      billboard: velocity
      stretch: 0.06
      texture: builtin:spark
      color_over_life: ["#fff0b0", "#ff8020", "#c0200000"]
      blend: additive
    flames:
      rate: 50
      life: [0.6, 0.9]
      shape: {type: cone, radius: 0.22, angle: 4}
      speed: [1.2, 2]
      size: [0.6, 0.9]
      size_over_life: [0.6, 1, 0.2]
      texture: builtin:flame
      color_over_life: ["#ffd07000", "#ff8020b0", "#c0200000"]
      blend: additive
    smoke:
      rate: 14
      life: [1.4, 2]
      shape: {type: cone, radius: 0.15, angle: 10}
      speed: [0.9, 1.3]
      size: [0.6, 0.9]
      size_over_life: [0.5, 1.8]
      rotation: [0, 360]
      spin: [-30, 30]
      texture: builtin:smoke
      color: "#9aa0aa"
      alpha_over_life: {0: 0, 0.15: 0.6, 1: 0}
    burst:
      position: [0, 1, 0]
      bursts: [{count: 70}]
      life: [0.4, 0.9]
      speed: [2, 6]
      drag: 3.5
      size: [0.15, 0.35]
      size_over_life: [1, 1, 0]
      texture: builtin:star
      color: {min: "#60c0ff", max: "#ffffff"}
      blend: additive
    flash:
      position: [0, 1, 0]
      bursts: [{count: 1}]
      life: 0.25
      speed: 0
      size: 2.6
      size_over_life: [0.4, 1]
      color: "#ffe0a0"
      alpha_over_life: [1, 0]
      blend: additive
    ring:
      position: [0, 1, 0]
      bursts: [{count: 1}]
      life: 0.5
      speed: 0
      size: 3
      size_over_life: {keys: [0.1, 1], interpolation: ease_out}
      texture: builtin:ring
      color: "#a0d8ff"
      alpha_over_life: [1, 0]
      blend: additive
    motes:
      position: [0, 0.8, 0]
      rate: 30
      life: [1, 1.8]
      shape: {type: sphere, radius: 0.9}
      velocity: [0, 0.5, 0]
      size: [0.08, 0.22]
      color: "#90ffb0"
      alpha_over_life: [0, 1, 0]
      blend: additive
      forces: [{type: turbulence, strength: 1.5}]
    ribbons:
      position: [0, 1, 0]
      bursts: [{count: 14}]
      life: [0.7, 1.1]
      speed: [2.5, 4]
      drag: 2
      size: 0.12
      color: "#d090ff"
      alpha_over_life: [1, 1, 0]
      blend: additive
      forces: [{type: turbulence, strength: 10}]
      trail: {duration: 0.35}
    splash:
      shape: {type: cone, radius: 0.3, angle: 30, fan: true, shell: true}
      rate: 16000
      duration: 0.15
      life: 1
      speed: {keys: {0: 6.5, 0.15: 2}}
      gravity: [0, -9, 0]
      size: 0.04
      forces: [{type: turbulence, strength: 12, size: 0.6}]
      liquid: water
  volumes:
    fire:
      resolution: 56
      sources: [{shape: {type: sphere, radius: 0.3}, fuel: 1, heat: 1, noise: 0.6}]
    smoke:
      resolution: 56
      sources: [{shape: {type: sphere, radius: 0.3}, smoke: 1, heat: 1, noise: 0.6}]
  beams:
    laser: {from: [-1.5, 1, 0], to: [1.5, 1, 0], width: 0.25, color: "#ff4060", blend: additive}
    lightning:
      {from: [0, 2.8, 0], to: [0, 0, 0], width: 0.12, jitter: 0.3, branches: 3, color: "#b0d0ff", blend: additive}
  lights:
    sun: {type: directional, direction: [0.6, -0.7, -0.4], intensity: 1.5}
    lamp: {type: point, position: [0, 1.5, 1], intensity: 3}
    sky: {type: ambient, intensity: 0.3}
  objects:
    unseen_floor: {type: plane, size: 20, visible: false}
    box: {type: box, size: 0.8, position: [0, 0.4, 0]}
    ball: {type: sphere, size: 0.8, position: [0, 0.4, 0]}
  forces:
    wind: {type: wind, strength: 2}
    turbulence: {type: turbulence, strength: 4}

# A new block, by its name in the reference.
blocks:
  burst: {count: 30}
  force: {type: turbulence, strength: 4}
  source: {shape: {type: sphere, radius: 0.3}, smoke: 1}
  mark: {name: hit}
  section: {name: part}

# What a block needs in order to show, when its type is chosen.
types:
  shape:
    sphere: {radius: 0.5}
    circle: {radius: 0.5}
    cone: {radius: 0.1, angle: 25}
    box: {size: [1, 1, 1]}
    line: {size: 2}
    ring: {radius: 0.7}
    torus: {radius: 0.7, thickness: 0.2}
    path: {points: [[-1, 0, 0], [0, 1, 0], [1, 0, 0]]}
    points: {points: [[-1, 0, 0], [1, 0, 0]]}
    mesh: {mesh: builtin:sphere}
    image: {image: builtin:star, size: 2}
  object:
    model: {file: builtin:rock}
