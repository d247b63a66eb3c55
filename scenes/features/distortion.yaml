# Heat haze bends the brick wall behind it, and shows no colour of its own.
dimensions: 2
size: [64, 64]
golden: {frames: [0]}
background: {image: builtin:bricks}
emitters:
  - {bursts: [{count: 1}], speed: 0, size: 60, texture: builtin:haze, distortion: 14}
