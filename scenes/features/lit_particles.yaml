# A red light on the left and a blue one on the right reach the lit row (top), not the other.
size: [64, 48]
camera: {height: 3}
golden: {frames: [0]}
lights:
  - {position: [-2, 1.5, 1], color: "#ff4020", intensity: 4}
  - {position: [2, 1.5, 1], color: "#2060ff", intensity: 4}
emitters:
  - &row
    name: lit
    position: [0, 0.7, 0]
    bursts: [{count: 3}]
    shape: {type: line, size: 2.6, even: true}
    speed: 0
    size: 1.2
    texture: builtin:disc
    lit: true
  - {<<: *row, name: unlit, position: [0, -0.7, 0], lit: false}
