# A wide, half-transparent ribbon turns the sharp corners of a bounce without spikes or gaps.
dimensions: 2
size: [64, 64]
golden: {frames: [29]}
objects: [{type: plane, position: [0, -22], size: 200, visible: false}]
emitters:
  - position: [-27, 26]
    bursts: [{count: 1}]
    velocity: [56, 0]
    gravity: [0, -900]
    collision: {bounce: 0.8}
    size: 6
    color: "#40c0ff90"
    trail: {duration: 1, width_over_length: 1, head: false}
