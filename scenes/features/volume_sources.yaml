# From the left: a turned box, a ring, an object and a particle's path as sources, all still.
size: [128, 48]
duration: 0.5
camera: {height: 1.5}
golden: {frames: [10]}
objects:
  - {name: post, type: cylinder, position: [0.4, 0, 0], size: [0.4, 0.9, 0.4], visible: false}
volumes:
  - size: [4.6, 1.6, 1.2]
    resolution: 72
    color: "#c0c0c0"
    sources:
      - {shape: {type: box, size: 0.55}, position: [-1.45, 0, 0], orientation: [25, 35, 0], smoke: 1}
      - {shape: {type: ring, radius: 0.32}, position: [-0.45, 0, 0], radius: 0.1, smoke: 1}
      - {object: post, smoke: 1, noise: 0.6}
      - {emitter: shot, smoke: 1}
emitters:
  - {name: shot, position: [1, -0.45, 0], bursts: [{count: 1}], velocity: [2.2, 7, 0], gravity: [0, -30, 0], size: 0.2, color: orange}
