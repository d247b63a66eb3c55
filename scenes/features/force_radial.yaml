# Four streams, pushed outwards (left) and sideways (right).
dimensions: 2
size: [96, 48]
golden: {frames: [29]}
emitters:
  - &cross
    name: radial
    position: [-24, 0]
    bursts: [{count: 4, interval: 0.08}]
    shape: {type: circle, radius: 3, shell: true, even: true}
    speed: 0
    size: 3
    forces: [{type: radial, strength: 38}]
  - <<: *cross
    name: tangential
    position: [24, 0]
    speed: 8
    forces: [{type: tangential, strength: 35}]
    color: gold
