# The same four places joined by linear (top), smooth (middle) and step (bottom) keys.
dimensions: 2
size: [64, 64]
golden: {frames: [29]}
emitters:
  - &pen
    name: linear
    position: {keys: {0: [-28, 14], 0.3: [-10, 28], 0.6: [10, 14], 0.9: [28, 28]}}
    rate: 60
    speed: 0
    size: 3
    color: {keys: {0: white, 1: red}}
  - <<: *pen
    name: smooth
    position: {keys: {0: [-28, -7], 0.3: [-10, 7], 0.6: [10, -7], 0.9: [28, 7]}, interpolation: smooth}
  - <<: *pen
    name: step
    position: {keys: {0: [-28, -28], 0.3: [-10, -14], 0.6: [10, -28], 0.9: [28, -14]}, interpolation: step}
