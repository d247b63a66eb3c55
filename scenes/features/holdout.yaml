# The sphere hides the particles behind it, but stays transparent itself.
size: [64, 64]
camera: {height: 64}
golden: {frames: [0]}
objects: [{type: sphere, size: 32, holdout: true}]
emitters:
  - {name: behind, position: [0, 0, -20], bursts: [{count: 1}], speed: 0, size: 64, color: orange}
  - {name: in_front, position: [8, -8, 20], bursts: [{count: 1}], speed: 0, size: 14, color: cyan}
