# Free fall spreads particles out (left); with a speed limit they stay evenly spaced (right).
dimensions: 2
size: [32, 64]
golden: {frames: [29]}
emitters:
  - &fall {name: free, position: [-7, 28], rate: 10, speed: 0, gravity: [0, -200], size: 4}
  - <<: *fall
    name: limited
    position: [7, 28]
    forces: [{type: speed_limit, strength: 55}]
    color: gold
