# Over life, from the top: size, an eased size, width alone, height alone.
dimensions: 2
size: [64, 64]
golden: {frames: [29]}
emitters:
  - &row
    name: size
    position: [-30, 24]
    rate: 6
    direction: 0
    speed: 56
    size: 9
    texture: builtin:disc
    size_over_life: [0.1, 1]
  - <<: *row
    name: eased
    position: [-30, 8]
    size_over_life: {keys: [0.1, 1], interpolation: ease_out}
    color: cyan
  - <<: *row
    name: width
    position: [-30, -8]
    size_over_life: 1
    width_over_life: [0.1, 1]
    color: gold
  - <<: *row
    name: height
    position: [-30, -24]
    size_over_life: 1
    height_over_life: [0.1, 1]
    color: orange
