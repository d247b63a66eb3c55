# A vortex with a pull towards its axis winds a stream into a spiral.
dimensions: 2
size: [64, 64]
golden: {frames: [29]}
emitters:
  - rate: 50
    shape: {offset: [6, 0]}
    velocity: [0, 80]
    size: 4
    forces: [{type: vortex, strength: 90, pull: 1100}]
    color_over_life: [white, cyan, blue]
