# A loop with noise and a capped pool: the last frame leads into the first.
dimensions: 2
size: [64, 64]
golden: {frames: [0, 29]}
duration: 1
loop: true
emitters:
  - position: [0, -26]
    rate: 40
    max_particles: 30
    direction: 90
    speed: 50
    forces: [{type: turbulence, strength: 70, size: 40, evolution: 1}]
    size: 6
    color_over_life: [white, cyan, blue]
