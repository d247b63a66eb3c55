# Sprites point along their motion (inner), and are stretched by it (outer).
dimensions: 2
size: [64, 64]
golden: {frames: [12]}
emitters:
  - &burst
    name: pointing
    bursts: [{count: 8}]
    shape: {type: circle, even: true}
    speed: 25
    size: 8
    texture: builtin:droplet
    billboard: velocity
  - {<<: *burst, name: stretched, speed: 58, size: 6, stretch: 0.15, color: gold}
