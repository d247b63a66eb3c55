# The blurred emitter (top) leaves a fading mark, which the post hides; the other leaves none.
size: [64, 48]
camera: {height: 48}
motion_blur: {fade: 0.025}
golden: {frames: [24]}
lights: [{type: ambient}]
objects: [{position: [0, 0, 10], size: [6, 40, 2], color: slategray}]
emitters:
  - &shot
    name: blurred
    position: [-28, 10, 0]
    bursts: [{count: 1}]
    velocity: [64, 0, 0]
    size: 10
    color: orange
    blur: true
  - {<<: *shot, name: sharp, position: [-28, -10, 0], blur: false}
