# A still texture (left), and one that has slid right and up and wrapped round (right).
dimensions: 2
size: [64, 32]
golden: {frames: [15]}
emitters:
  - &tile
    name: still
    position: [-16, 0]
    bursts: [{count: 1}]
    speed: 0
    size: 28
    texture: builtin:ring
  - {<<: *tile, name: scrolled, position: [16, 0], scroll: [0.6, 0.3], color: gold}
