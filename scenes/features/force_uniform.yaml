# Rising streams pushed to the right by an acceleration (white), wind (cyan) and drift (gold).
dimensions: 2
size: [96, 64]
golden: {frames: [29]}
emitters:
  - &stream
    name: acceleration
    position: [-44, -28]
    rate: 20
    direction: 90
    speed: 56
    size: 4
    forces: [{type: acceleration, strength: 50}]
  - <<: *stream
    name: wind
    position: [-14, -28]
    forces: [{type: wind, strength: 35, drag: 2}]
    color: cyan
  - <<: *stream
    name: drift
    position: [18, -28]
    forces: [{type: drift, strength: 25}]
    color: gold
