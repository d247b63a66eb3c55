# From the top: a bowed beam, half grown; a forked bolt; and particles born along a hidden beam.
dimensions: 2
size: [96, 72]
golden: {frames: [15]}
beams:
  - {name: bowed, from: [-40, 18], to: [40, 18], bow: 12, grow: {keys: {0: 0, 1: 1}}, ends: pointed, color: orange}
  - {name: bolt, from: [-40, 0], to: [40, 0], width: 3, jitter: 8, branches: 3, color: cyan}
  - {name: hidden, from: [-40, -28], to: [40, -20], visible: false}
emitters:
  - {bursts: [{count: 7}], shape: {type: beam, beam: hidden, even: true}, speed: 0, size: 8}
