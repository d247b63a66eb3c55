# Five launches alike. From the top: free, thrust, damping, a gradual limit, drifting noise.
dimensions: 2
size: [96, 64]
golden: {frames: [29]}
emitters:
  - &row
    name: free
    position: [-44, 24]
    rate: 10
    life: 2
    velocity: [55, 0]
    size: 4
    texture: builtin:disc
  - {<<: *row, name: thrust, position: [-44, 12], color: gold, forces: [{type: thrust, strength: 70}]}
  - {<<: *row, name: damping, position: [-44, 0], color: cyan, forces: [{type: damping, strength: 50}]}
  - <<: *row
    name: limit
    position: [-44, -12]
    color: lime
    forces: [{type: speed_limit, strength: 15, rate: 3}]
  - <<: *row
    name: noise
    position: [-44, -24]
    color: violet
    forces: [{type: noise_drift, strength: 25, size: 30}]
