# Curl noise for the whole scene bends two straight rows.
dimensions: 2
size: [64, 64]
golden: {frames: [18]}
forces: [{type: turbulence, strength: 40, size: 40, octaves: 2}]
emitters:
  - &row
    name: upper
    position: [0, 12]
    bursts: [{count: 120}]
    shape: {type: line, size: 52, even: true}
    speed: 0
    size: 3
  - {<<: *row, name: lower, position: [0, -12], color: cyan}
