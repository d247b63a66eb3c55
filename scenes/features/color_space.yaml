# Red and green mix darkly as sRGB numbers, and brightly in the variant that blends linear light.
dimensions: 2
size: [48, 48]
golden: {frames: [0]}
background: black
variants: {linear: {color_space: linear}}
emitters:
  - &dot
    name: red
    position: [-7, 0]
    bursts: [{count: 1}]
    speed: 0
    size: 32
    texture: builtin:disc
    color: red
  - {<<: *dot, name: green, position: [7, 0], color: "#00ff0080"}
