# Lit, tumbling boxes (left) and cones that point along their motion (right).
size: [96, 48]
camera: {height: 48}
golden: {frames: [15]}
lights: [{type: ambient, intensity: 0.15}, {type: directional, direction: [0.5, -1, -0.8]}]
emitters:
  - &ring
    name: boxes
    position: [-24, 0, 0]
    bursts: [{count: 5}]
    shape: {type: circle, even: true}
    speed: 29
    size: 9
    mesh: builtin:box
    rotation: [0, 360]
    spin: 90
    lit: true
    color: orange
  - <<: *ring
    name: cones
    position: [24, 0, 0]
    mesh: builtin:cone
    aspect: 1.5
    billboard: velocity
    rotation: 0
    spin: 0
    color: cyan
