# From the left: a direction with spread, velocity ranges, and a turned emitter with a flat spread.
size: [96, 64]
camera: {height: 64}
golden: {frames: [24]}
emitters:
  - name: spread
    position: [-32, -26, 0]
    rate: 60
    direction: [0, 1, 0]
    spread: 15
    speed: 60
    size: 4
  - name: ranges
    position: [0, -26, 0]
    rate: 60
    velocity: {horizontal: [-10, 10], vertical: [20, 65]}
    size: 4
    color: cyan
  - name: turned
    position: [22, -26, 0]
    orientation: -15
    rate: 60
    direction: 90
    spread: 10
    flat: true
    speed: 60
    size: 4
    color: gold
