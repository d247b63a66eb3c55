# One throw three ways: a parabola (white), with drag (cyan), and slowing over its life (gold).
dimensions: 2
size: [64, 64]
golden: {frames: [29]}
emitters:
  - &throw
    name: gravity
    position: [-28, -26]
    rate: 25
    velocity: [56, 190]
    gravity: [0, -380]
    size: 4
  - {<<: *throw, name: drag, drag: 2, color: cyan}
  - {<<: *throw, name: slowing, speed_over_life: [0.6, 0], color: gold}
