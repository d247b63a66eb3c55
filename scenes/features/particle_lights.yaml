# Each particle lights the floor below it in its own colour.
size: [64, 64]
camera: {position: [0, 3, 3], target: [0, 0, 0]}
golden: {frames: [0]}
objects: [{type: plane, size: 8}]
emitters:
  - &lamp
    name: warm
    position: [-0.8, 0.5, 0]
    bursts: [{count: 1}]
    speed: 0
    size: 0.4
    color: "#ff6020"
    light: {intensity: 0.2, range: 2}
  - {<<: *lamp, name: cold, position: [0.8, 0.5, 0], color: "#2080ff"}
