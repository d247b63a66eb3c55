# The camera rides on a moving, hidden object, so the emitter on it stays in the middle.
dimensions: 2
size: [64, 32]
golden: {frames: [29]}
camera: {parent: cart}
objects: [{name: cart, visible: false, position: {keys: {0: [0, 0], 1: [30, 12]}}}]
emitters:
  - {parent: cart, rate: 8, speed: 0, size: 7, color_over_life: [white, blue]}
