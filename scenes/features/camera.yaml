# A camera that moves, zooms and rolls, looking at a box inside a ring of particles.
size: [64, 64]
golden: {frames: [0, 29]}
camera:
  position: {keys: {0: [0, 1, 5], 1: [3, 3, 2]}}
  target: [0, 0, 0]
  fov: {keys: {0: 45, 1: 35}}
  roll: {keys: {0: 0, 1: 25}}
lights: [{type: ambient, intensity: 0.1}, {type: directional, direction: [-0.3, -1, -0.6]}]
objects: [{type: box, color: teal}]
emitters:
  - orientation: [90, 0, 0]
    bursts: [{count: 20}]
    shape: {type: circle, radius: 1.2, shell: true, even: true}
    speed: 0
    color: gold
