# Moves, grows and turns, in a direction that tells a wrong sign or swapped axes from the right ones.
size: [64, 48]
fps: 32
duration: 1
dimensions: 2
emitters:
  - position: [-16, -8]
    bursts: [{time: 0, count: 1}]
    life: 1.5
    velocity: [32, 14]
    size: 16
    size_over_life: [1, 2]
    spin: 90
    texture: builtin:star
