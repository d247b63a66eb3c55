# Faster particles, further out, are larger and hotter.
dimensions: 2
size: [64, 64]
golden: {frames: [15]}
emitters:
  - bursts: [{count: 70}]
    speed: [5, 55]
    size: 8
    size_by_speed: {0: 0.3, 55: 1}
    color_by_speed: {0: blue, 30: red, 55: yellow}
