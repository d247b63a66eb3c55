# Streams glance off a sphere, a tilted box and a cylinder, and land on a hidden plane.
size: [96, 64]
camera: {height: 64}
golden: {frames: [36]}
lights: [{type: ambient, intensity: 0.2}, {type: directional, direction: [0.3, -0.6, -1]}]
objects:
  - {type: sphere, position: [-36, 0, 0], size: 16, color: slategray}
  - {type: box, position: [-3, 0, 0], size: [16, 6, 10], orientation: -20, color: slategray}
  - {type: cylinder, position: [26, 0, 0], size: 14, orientation: [90, 0, 0], color: slategray}
  - {type: plane, position: [0, -28, 0], size: 200, visible: false}
emitters:
  - position: [0, 30, 0]
    bursts: [{count: 3, interval: 0.04}]
    life: 2
    shape: {type: path, points: [[-33, 0], [29, 0]], even: true}
    speed: 0
    gravity: [0, -200, 0]
    size: 3.5
    collision: {bounce: 0.3, radius: 1.5}
    color: gold
