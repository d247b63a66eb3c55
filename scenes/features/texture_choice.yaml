# Three textures taken in turn (top) and at random (bottom).
dimensions: 2
size: [96, 32]
golden: {frames: [0]}
emitters:
  - &row
    name: in_turn
    position: [0, 8]
    bursts: [{count: 6}]
    shape: {type: line, size: 78, even: true}
    speed: 0
    size: 14
    texture: {choose: [builtin:ring, builtin:plus, builtin:leaf]}
    textures_in_turn: true
  - {<<: *row, name: random, position: [0, -8], textures_in_turn: false, color: gold}
