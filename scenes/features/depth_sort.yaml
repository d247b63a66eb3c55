# Two emitters' discs alternate in depth. They interleave only in the variant with one order for all.
size: [64, 32]
camera: {height: 32}
golden: {frames: [0]}
variants: {scene: {depth_sort: scene}}
emitters:
  - &row
    name: red
    position: [-4, 0, -1]
    bursts: [{count: 3}]
    shape: {type: path, points: [[-17, 0, -4], [17, 0, 4]], even: true}
    speed: 0
    size: 18
    texture: builtin:disc
    color: tomato
  - {<<: *row, name: blue, position: [4, 0, 1], color: royalblue}
