# A padded grid of two takes, with motion vectors and normals beside the colour.
dimensions: 2
size: [24, 24]
golden: {frames: [15]}
duration: 1
sheet: {grid: [4, 1], padding: 1, extrude: 1, seeds: 2, pass: [color, motion, normal]}
emitters:
  - bursts: [{count: 3}]
    speed: 6
    size: 10
    size_over_life: [0.6, 1]
    texture: builtin:disc
    color: orange
