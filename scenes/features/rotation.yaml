# From the top: a steady spin, a spin that dies down, a rotation that grows about a low pivot, and
# sprites turned to where they were launched.
dimensions: 2
size: [64, 64]
golden: {frames: [29]}
emitters:
  - &row
    name: spin
    position: [-30, 24]
    rate: 5
    direction: 0
    speed: 56
    size: 9
    aspect: 1.4
    texture: builtin:leaf
    spin: 180
  - {<<: *row, name: slowing, position: [-30, 9], spin_over_life: [2, 0, 0], color: cyan}
  - <<: *row
    name: pivot
    position: [-30, -10]
    spin: 0
    rotation: -90
    rotation_over_life: [0, 1]
    pivot: [0.5, 1]
    size: 7
    color: gold
  - name: launch
    position: [0, -28]
    bursts: [{count: 4}]
    shape: {type: circle, arc: 180, even: true}
    speed: 11
    size: 9
    texture: builtin:leaf
    rotation: -90
    rotate_to_launch: true
    color: lime
