# A brazier that lights a stone floor, from 94 particles in four draws.
size: [384, 512]
duration: 2
loop: true
background: "#07060a"
camera: {position: [0, 1.9, 4.6], target: [0, 1.4, 0], fov: 42}
post: {bloom: {intensity: 0.12, threshold: 0.7, radius: 40}, supersample: 2}
golden: {size: [72, 96]}

lights:
  - name: firelight
    type: point
    position: [0, 1.45, 0.3]
    color: [1, 0.4, 0.1]
    intensity: 5
    range: 6
    flicker: {amount: 0.2, rate: 9}
  - {name: night, type: ambient, color: "#a0a0c0", intensity: 0.04}

objects:
  - {name: floor, type: plane, size: 14, texture: builtin:bricks, texture_repeat: [9, 9], color: "#788890"}
  - {name: plinth, type: cylinder, position: [0, 0.05, 0], size: [0.8, 0.1, 0.8], color: "#606468"}
  - {name: foot, type: sphere, position: [0, 0.1, 0], size: [0.5, 0.2, 0.5], color: "#505458"}
  - {name: stem, type: cylinder, position: [0, 0.4, 0], size: [0.13, 0.6, 0.13], color: "#505458"}
  - {name: knop, type: sphere, position: [0, 0.42, 0], size: [0.24, 0.14, 0.24], color: "#505458"}
  - {name: bowl, type: sphere, position: [0, 0.8, 0], size: [0.8, 0.38, 0.8], color: "#404448"}
  - {name: rim, type: cylinder, position: [0, 0.88, 0], size: [0.88, 0.06, 0.88], color: "#484c50"}
  - name: coals
    type: sphere
    position: [0, 0.9, 0]
    size: [0.7, 0.2, 0.7]
    texture: builtin:noise
    texture_repeat: [4, 2]
    color: "#605040"
    emissive: "#401000"

emitters:
  - name: smoke
    position: [0, 1.7, 0]
    max_particles: 20
    spawn_interval: 0.08
    life: [1.5, 1.9]
    shape: {type: sphere, radius: 0.1}
    velocity: {horizontal: [-0.12, 0.12], vertical: [0.6, 0.8]}
    gravity: [0.12, 0, 0]
    size: [0.75, 1.1]
    size_over_life: [0.45, 1.2]
    rotation: [0, 360]
    spin: [-30, 30]
    texture: builtin:smoke
    color_over_life: {0: "#80401800", 0.25: "#52403680", 0.6: "#44404460", 1: "#30303400"}

  - name: fire
    position: [0, 0.98, 0]
    max_particles: 26
    rate: 30
    life: [0.8, 1]
    shape: {type: cone, radius: 0.24}
    velocity: {horizontal: [-0.04, 0.04], vertical: [0, 0.45]}
    gravity: [0, 0.6, 0]
    forces: [{type: attractor, position: [0, 1, 0], strength: 1.1}]
    size: [0.55, 0.8]
    aspect: 1.55
    pivot: [0.5, 0.8]
    width_over_life: [0.85, 1, 0.75, 0.35]
    height_over_life: [0.6, 1, 1.1, 0.8]
    rotation: [-8, 8]
    # Where many flames overlap, their green and blue add up to a white core.
    color_over_life: {0: "#ff7c34", 0.5: "#ff7024", 1: "#d03000"}
    alpha_over_life: {0: 0, 0.12: 0.55, 0.65: 0.55, 1: 0}
    texture: builtin:flame
    flipbook: {columns: 4, rows: 4, frame_time: 0.05, start_frame: [0, 15], crossfade: true}
    blend: additive
    softness: 0.08

  - name: spark
    position: [0, 1.15, 0]
    max_particles: 40
    rate: 36
    life: [0.9, 1.6]
    shape: {type: sphere, radius: 0.25}
    velocity: {horizontal: [-0.3, 0.3], vertical: [0.9, 1.6]}
    forces: [{type: turbulence, strength: 1.5, size: 1.2}]
    size: [0.025, 0.045]
    billboard: velocity
    stretch: 0.03
    color_over_life: {0: "#ffd890", 0.5: "#ff8020", 1: "#e0300000"}
    intensity: 2
    texture: builtin:spark
    blend: additive

  - name: drop
    position: [0, 0.95, 0]
    max_particles: 8
    spawn_interval: 0.1
    life: [0.8, 1]
    shape: {type: cone, radius: 0.3, angle: 50, shell: true}
    speed: [0.5, 0.9]
    gravity: [0, -3.2, 0]
    size: [0.035, 0.05]
    billboard: velocity
    stretch: 0.025
    color_over_life: {0: "#ffc060", 0.7: "#ff6010", 1: "#c0200000"}
    intensity: 1.6
    texture: builtin:droplet
    blend: additive
