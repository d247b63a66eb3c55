# An open shutter smears the fast disc (top) evenly, and leaves the still one sharp.
dimensions: 2
size: [64, 48]
golden: {frames: [1]}
motion_blur: {shutter: 180, samples: 8}
emitters:
  - &disc
    name: fast
    position: [-50, 10]
    bursts: [{count: 1}]
    velocity: [1500, 0]
    size: 14
    texture: builtin:disc
  - {<<: *disc, name: still, position: [0, -10], velocity: [0, 0]}
