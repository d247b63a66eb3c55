# A thick white cloud of sprites. The tests aim its lamp.
size: [64, 48]
duration: 0.1
color_space: linear
camera: {height: 3.4}
lights:
  - {name: lamp, type: directional}
emitters:
  - bursts: [{count: 250}]
    shape: {type: sphere, radius: 1.1, scale: [1.4, 1, 1]}
    speed: 0
    size: [0.6, 1]
    rotation: [0, 360]
    texture: builtin:smoke
    lit: true
    self_shadow: 1
