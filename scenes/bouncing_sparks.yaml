# Welding sparks that shower over a block, bounce along the floor and cool from white to red.
size: [320, 320]
loop: true
background: "#08090c"
camera: {position: [0.6, 2.6, 4], target: [0, 0.65, 0], fov: 40}
post: {bloom: {intensity: 0.5, threshold: 0.6, radius: 14}, supersample: 2}
golden: {size: [96, 96]}

lights:
  - {position: [-0.9, 1.6, 0.4], color: "#b0d0ff", intensity: 1.5, flicker: {amount: 0.5, rate: 20}}
  - {type: ambient, color: "#8090b0", intensity: 0.08}

objects:
  - {name: floor, type: plane, size: 20, texture: builtin:ground, texture_repeat: [8, 8], color: "#606468"}
  - {name: block, type: box, position: [0.1, 0.25, 0], orientation: [0, 25, 0], size: [0.8, 0.5, 0.9], color: "#707880"}
  - {name: rod, type: cylinder, position: [-1.5, 2.1, 0], orientation: 45, size: [0.05, 1.4, 0.05], color: "#a0a8b0"}

emitters:
  - name: sparks
    position: [-1, 1.6, 0]
    rate: 90
    bursts: [{count: 25, interval: 0.5}]
    life: [0.9, 1.8]
    direction: [1, -0.2, 0.1]
    spread: 42
    speed: [0.8, 3]
    gravity: [0, -7, 0]
    drag: 0.4
    collision: {with: [floor, block], bounce: [0.45, 0.7], friction: 0.15, radius: 0.015}
    size: [0.015, 0.028]
    color_over_life: {0: "#fff0d0", 0.25: "#ffb050", 0.7: "#ff5810", 1: "#a0100000"}
    intensity: 1.8
    blend: additive
    trail: {duration: 0.11}
    light: {intensity: 0.03, range: 1.5, max_lights: 4}

  - name: arc
    position: [-1, 1.6, 0.05]
    rate: 30
    life: 0.07
    speed: 0
    size: [0.5, 1.1]
    rotation: [0, 360]
    color: "#a0c8ff"
    texture: builtin:flare
    blend: additive
