# A column of thick smoke that billows up from a fire and leans with the wind.
size: [320, 320]
duration: 3
loop: true
camera: {height: 6.6, target: [0.7, 2.9, 0]}
golden: {size: [96, 96]}

lights:
  - {type: directional, direction: [1, -0.45, -0.45], color: "#fff4e4", intensity: 2.2}
  - {position: [0, 0.1, 0.7], color: "#ff8030", intensity: 1.5, range: 3, flicker: 0.2}
  - {type: ambient, color: "#b8c4e8", intensity: 0.4}

emitters:
  - name: billows
    rate: 30
    life: [3, 3.6]
    shape: {type: cone, radius: 0.12, angle: 13}
    speed: [1.7, 2.1]
    forces:
      - {type: wind, direction: [1, 0.8, 0], drag: 0.45}
      - {type: turbulence, strength: 0.25, size: 3}
    size: [1.5, 2.1]
    size_over_life: [0.28, 1.15]
    rotation: [-35, 35]
    spin: [-14, 14]
    intensity_over_life: {0: 2.4, 0.14: 1}
    texture: builtin:puff           # its 16 frames play once over each particle's life
    flipbook: {crossfade: true}
    lit: true
    self_shadow: 0.6
    color: {min: "#c8c8c8", max: white}
    color_over_life: {0: "#ff902800", 0.03: "#e86820", 0.14: "#584844", 0.5: "#8c8a8e", 0.8: "#b0b0b8", 1: "#b0b0b800"}

  - name: cinders
    rate: 12
    life: [0.8, 1.6]
    shape: {type: cone, radius: 0.15, angle: 25}
    speed: [1.5, 2.4]
    forces: [{type: wind, direction: [1, 0.8, 0], drag: 0.6}, {type: turbulence, strength: 2}]
    size: [0.04, 0.07]
    texture: builtin:disc
    color_over_life: {0: "#ffd060", 0.6: "#ff6010", 1: "#c0200000"}
