# A logo burns away along glowing edges, and its pixels blow off as dust.
size: [320, 320]
duration: 3
dimensions: 2
post: {bloom: {intensity: 0.4, threshold: 0.9, radius: 8}}
golden: {size: [96, 96]}

emitters:
  - name: logo
    position: [-5, -25]
    bursts: [{count: 1}]
    life: 2
    speed: 0
    size: 250
    texture: ../assets/logo.png
    dissolve:
      amount_over_life: {0.2: 0, 1: 1}
      softness: 0.02
      edge: 0.08
      edge_color: "#ff9838"
      edge_intensity: 1.8

  # Born on the image's opaque pixels, in their colours.
  - name: dust
    position: [-5, -25]
    start: 0.45
    duration: 1.5
    rate: {keys: {0.45: 0, 1: 1600, 1.95: 100}}
    life: [0.5, 1]
    shape: {type: image, image: ../assets/logo.png, size: 250}
    speed: [0, 10]
    gravity: [10, 190]
    forces: [{type: turbulence, strength: 130, size: 110}]
    drag: 1
    size: [2, 4.5]
    size_over_life: [1, 0.9, 0]
    rotation: [0, 90]
    texture: builtin:square

  - name: embers
    position: [-5, -25]
    start: 0.5
    duration: 1.4
    rate: 90
    life: [0.5, 1]
    shape: {type: box, size: [200, 80]}
    speed: [10, 50]
    gravity: [10, 150]
    forces: [{type: turbulence, strength: 140, size: 110}]
    size: [3, 5]
    billboard: velocity
    stretch: 0.05
    texture: builtin:spark
    color_over_life: {0: "#ffe09000", 0.1: "#ffe090", 0.6: "#ff8020", 1: "#ff400000"}
