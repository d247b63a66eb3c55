# Fitting would frame the far, gold ring too. A limit on the height keeps to the near, white one.
dimensions: 2
size: [64, 64]
golden: {frames: [14]}
duration: 0.5
camera: {fit: true, max_height: 120}
emitters:
  - &ring
    name: near
    bursts: [{count: 8}]
    shape: {type: circle, even: true}
    speed: 80
    size: 20
    texture: builtin:disc
  - {<<: *ring, name: far, speed: 400, color: gold}
