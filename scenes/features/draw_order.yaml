# The newest particle, on the left, is in front (top) or behind (bottom).
dimensions: 2
size: [64, 40]
golden: {frames: [29]}
emitters:
  - &row
    name: in_front
    position: [-24, 10]
    rate: 6
    direction: 0
    speed: 46
    size: 17
    texture: builtin:disc
    color_over_life: [white, red, navy]
  - {<<: *row, name: behind, position: [-24, -10], newest_behind: true}
