# Orange over a blue bar, from the left: alpha, additive, multiply, screen.
dimensions: 2
size: [96, 32]
golden: {frames: [0]}
background: "#505050"
emitters:
  - name: bar
    bursts: [{count: 1}]
    speed: 0
    size: 96
    aspect: 0.125
    texture: builtin:square
    color: "#3070c0"
  - &dot
    name: alpha
    position: [-36, 0]
    bursts: [{count: 1}]
    speed: 0
    size: 22
    texture: builtin:disc
    color: "#ff8020c0"
  - {<<: *dot, name: additive, position: [-12, 0], blend: additive}
  - {<<: *dot, name: multiply, position: [12, 0], blend: multiply}
  - {<<: *dot, name: screen, position: [36, 0], blend: screen}
