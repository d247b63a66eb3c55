# Trimmed frames of a growing ring and its variant, packed on a 16-bit page whose sides are powers of two.
dimensions: 2
size: [32, 32]
golden: {frames: [15]}
duration: 1
sheet: {grid: [5, 1], pack: true, pot: true, bit_depth: 16}
variants: {blue: {emitters.emitter.color: deepskyblue}}
emitters:
  - bursts: [{count: 1}]
    speed: 0
    size: 30
    size_over_life: [0.2, 1]
    texture: builtin:ring
    color: orange
