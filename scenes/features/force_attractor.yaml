# An attractor draws a ring inwards; its kill radius leaves the middle empty.
dimensions: 2
size: [64, 64]
golden: {frames: [29]}
emitters:
  - rate: 400
    shape: {type: circle, radius: 28, shell: true}
    speed: 0
    size: 3
    forces: [{type: attractor, strength: 120, kill_radius: 10}]
    color_over_life: [white, red, red]
