# Automatic warm-up: the fountain is already full on frame 0.
dimensions: 2
size: [64, 64]
golden: {frames: [0]}
prewarm: auto
emitters:
  - position: [0, -28]
    rate: 60
    life: 1.4
    direction: 90
    spread: 12
    speed: 150
    gravity: [0, -220]
    size: 5
    color: skyblue
