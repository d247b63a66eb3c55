# From the left: an orbit of growing radius, steering in a circle, and veering that grows with age.
dimensions: 2
size: [96, 48]
golden: {frames: [29]}
emitters:
  - &dots
    name: orbit
    position: [-30, 0]
    rate: 40
    shape: {offset: [2, 0]}
    speed: 0
    size: 3
    forces: [{type: orbit, strength: 600, radius_over_life: [2, 16]}]
  - <<: *dots
    name: steer
    position: [0, -12]
    direction: 0
    speed: 60
    forces: [{type: steer, strength: 300}]
    color: cyan
  - <<: *dots
    name: veer
    position: [28, -20]
    direction: 90
    speed: 55
    forces: [{type: veer, strength: 70, strength_over_life: [-1, 1, -1]}]
    color: gold
