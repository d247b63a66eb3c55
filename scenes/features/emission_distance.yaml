# Both emitters speed up. Births by distance (top) stay evenly spaced; births by time spread out.
dimensions: 2
size: [64, 32]
golden: {frames: [29]}
emitters:
  - name: distance
    position: {keys: {0: [-28, 7], 1: [30, 7]}, interpolation: ease_in}
    rate_over_distance: 0.16
    speed: 0
    size: 5
  - name: time
    position: {keys: {0: [-28, -7], 1: [30, -7]}, interpolation: ease_in}
    rate: 10
    speed: 0
    size: 5
    color: gold
