# From the left: a smooth trail with round ends, a chain through a zigzag, and a dissolving sweep.
dimensions: 2
size: [144, 48]
golden: {frames: [15]}
emitters:
  - name: smooth
    position: [-48, 0]
    bursts: [{count: 1}]
    shape: {offset: [16, 0]}
    speed: 0
    size: 6
    forces: [{type: orbit, strength: 5400}]
    trail: {duration: 0.05, smooth: true, ends: round, width_over_length: 1, texture: builtin:square, head: false}
  - name: chain
    bursts: [{count: 4}]
    shape: {type: path, points: [[-16, -16], [16, -6], [-16, 6], [16, 16]], even: true}
    speed: 0
    size: 7
    color: orange
    texture: builtin:disc
    trail: {type: chain, smooth: true, width: 0.6}
  - name: sweep
    position: [48, -10]
    orientation: {keys: {0: 80, 0.5: -80}}
    color: cyan
    trail: {type: sweep, from: [0, 8], to: [0, 24], duration: 0.5, texture: builtin:square, dissolve: {amount_over_length: [0, 0.8]}}
