# A ship follows a curve, pointing along it. It carries an exhaust that fires out of its base.
dimensions: 2
size: [64, 64]
golden: {frames: [27]}
lights: [{type: ambient}]
objects:
  - name: ship
    type: cylinder
    size: [5, 14, 5]
    color: teal
    position: {keys: {0: [-24, -24], 0.5: [-12, 16], 1: [28, 12]}, interpolation: smooth}
    orientation: along_path
emitters:
  - parent: ship
    position: [0, -8]
    rate: 70
    direction: -90
    spread: 20
    speed: 8
    size: 5
    color_over_life: [yellow, red, "#40000000"]
