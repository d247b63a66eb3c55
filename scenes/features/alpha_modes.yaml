# Smoke covers and glow adds light: stored straight, premultiplied, split, and for a linear engine.
dimensions: 2
size: [48, 48]
golden: {frames: [0]}
variants:
  premultiplied: {alpha: premultiplied}
  split: {alpha: split}
  linear: {target_space: linear}
emitters:
  - &ball
    name: smoke
    position: [-7, 0]
    bursts: [{count: 1}]
    speed: 0
    size: 32
    color: "#607080"
  - {<<: *ball, name: glow, position: [7, 0], color: "#ff7020", blend: additive}
