# A campfire of logs in a ring of stones, with embers and a thread of smoke.
size: [320, 320]
loop: true
camera: {position: [0, 1.7, 3.6], target: [0, 0.8, 0], fov: 39}
post: {supersample: 2}
golden: {size: [96, 96]}

lights:
  - {position: [0, 0.55, 0.15], color: "#ff9040", intensity: 1.1, flicker: 0.25, shadows: true, shadow_softness: 0.12}
  - {name: sky, type: directional, direction: [0.3, -1, -0.8], color: "#a0b0e0", intensity: 0.4, shadows: true}
  - {type: ambient, color: "#a0a0c0", intensity: 0.05}

objects:
  - &log
    type: cylinder
    position: [0.27, 0.18, 0.16]
    orientation: [68, 240, 0]
    size: [0.15, 0.7, 0.15]
    texture: builtin:ground
    texture_repeat: [2, 0.2]
    color: "#80583c"
  - {<<: *log, position: [-0.24, 0.18, 0.2], orientation: [68, 130, 0]}
  - {<<: *log, position: [-0.29, 0.18, -0.1], orientation: [68, 70, 0]}
  - {<<: *log, position: [0.24, 0.18, -0.2], orientation: [68, 310, 0]}
  - {type: cylinder, size: [1.4, 0.06, 1.4], texture: builtin:noise, texture_repeat: [3, 3], color: "#584038"}
  - &stone {type: sphere, position: [0, 0.04, 0.72], size: [0.36, 0.22, 0.28], texture: builtin:ground, color: "#a0a0a4"}
  - {<<: *stone, position: [0.37, 0.04, 0.62], orientation: [0, 30, 10]}
  - {<<: *stone, position: [0.64, 0.04, 0.35], orientation: [0, 70, 0], scale: 1.15}
  - {<<: *stone, position: [0.72, 0.04, -0.05], orientation: [0, 95, 0], scale: 0.9}
  - {<<: *stone, position: [0.56, 0.04, -0.45], orientation: [0, 130, 0], scale: 1.1}
  - {<<: *stone, position: [0.2, 0.04, -0.7]}
  - {<<: *stone, position: [-0.25, 0.04, -0.68]}
  - {<<: *stone, position: [-0.6, 0.04, -0.4], orientation: [0, 55, 0]}
  - {<<: *stone, position: [-0.72, 0.04, 0], orientation: [0, 90, 0], scale: 1.1}
  - {<<: *stone, position: [-0.62, 0.04, 0.37], orientation: [0, -55, 0], scale: 0.9}
  - {<<: *stone, position: [-0.36, 0.04, 0.63], orientation: [0, -30, -10], scale: 1.15}

emitters:
  - name: smoke
    position: [0, 0.9, -0.1]
    rate: 7
    life: [1.3, 1.7]
    velocity: {horizontal: [-0.08, 0.08], vertical: [0.45, 0.6]}
    gravity: [0.15, 0, 0]
    size: 0.75
    size_over_life: [0.4, 1]
    rotation: [0, 360]
    spin: [-30, 30]
    texture: builtin:smoke
    color_over_life: {0: "#a0989000", 0.3: "#b0b0b060", 1: "#d0d0d000"}
    lit: true
    self_shadow: 1

  # The flames cover what is behind them, so they keep their colour on a light background too.
  - &flames
    name: flames
    position: [0, 0.14, 0.05]
    rate: 22
    life: [0.7, 0.95]
    shape: {type: cone, radius: 0.32}
    speed: [0.1, 0.3]
    gravity: [0, 0.3, 0]
    forces: [{type: attractor, position: [0, 0.9, 0], strength: 1}]
    size: [0.6, 0.85]
    aspect: 1.3
    pivot: [0.5, 0.85]
    width_over_life: [0.8, 1, 0.8, 0.4]
    height_over_life: [0.5, 1, 1.1, 0.9]
    alpha_over_life: [0, 1, 1, 0.7, 0]
    texture: builtin:flame
    flipbook: {frame_time: 0.05, start_frame: [0, 15], crossfade: true}
    gradient_map: {0.1: "#c01800", 0.5: "#ff5008", 1: "#ffa020"}
    softness: 0.1
    cast_shadows: false
  - <<: *flames
    name: core
    rate: 12
    shape: {type: cone, radius: 0.22}
    gravity: [0, -0.3, 0]
    size: [0.4, 0.6]
    gradient_map: {0.2: "#401000", 0.6: "#805010", 1: "#a08040"}
    blend: additive

  - name: embers
    position: [0, 0.4, 0]
    rate: 14
    life: [0.8, 1.3]
    shape: {type: sphere, radius: 0.25}
    velocity: {horizontal: [-0.2, 0.2], vertical: [0.7, 1.1]}
    forces: [{type: turbulence, strength: 1.2}]
    size: [0.035, 0.055]
    billboard: velocity
    stretch: 0.03
    texture: builtin:spark
    color_over_life: {0: "#ffe080", 0.6: "#ff7010", 1: "#e0300000"}
