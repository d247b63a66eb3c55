# Text as a sprite and as a shape, at twice the pace.
size: [96, 64]
dimensions: 2
duration: 0.4
time_scale: 2
golden: {frames: "3"}
emitters:
  - {name: number, bursts: [{count: 1}], position: [0, 6], velocity: [0, 40], size: 26, texture: {text: "128", color: gold, outline: 0.1, outline_color: darkred}}
  - {name: dots, bursts: [{count: 700}], position: [0, -16], speed: 0, size: 2, shape: {type: image, image: {text: Hit}, size: 52}}
