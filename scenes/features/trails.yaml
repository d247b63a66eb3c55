# Ribbons behind arcs: tapering (top), with colour along it and no head (middle), tiled (bottom).
dimensions: 2
size: [64, 64]
golden: {frames: [27]}
emitters:
  - &arc
    name: plain
    position: [-28, 12]
    bursts: [{count: 1}]
    velocity: [58, 60]
    gravity: [0, -120]
    size: 8
    trail: {duration: 0.8}
  - <<: *arc
    name: colored
    position: [-28, -8]
    trail: {duration: 0.8, head: false, width_over_length: [0.3, 1, 0.3], color_over_length: [yellow, red, blue]}
  - <<: *arc
    name: tiled
    position: [-28, -28]
    color: cyan
    trail: {duration: 0.8, head: false, width_over_length: 1, texture: builtin:ring, tiles: 7}
