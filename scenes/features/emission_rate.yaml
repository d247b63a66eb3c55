# From the top: a rate, a spawn interval, a keyframed rate, a late start and early end, a full pool,
# and births that happen by chance.
dimensions: 2
size: [64, 64]
golden: {frames: [25]}
emitters:
  - &row {name: rate, position: [-28, 25], rate: 12, direction: 0, speed: 64, size: 5}
  - {<<: *row, name: keyframed, position: [-28, 5], rate: {keys: {0: 2, 1: 30}}, color: gold}
  - {<<: *row, name: window, position: [-28, -5], start: 0.25, duration: 0.35, color: orange}
  - {<<: *row, name: capped, position: [-28, -15], max_particles: 8, color: tomato}
  - {<<: *row, name: chance, position: [-28, -25], probability: 0.5, color: violet}
  - name: interval
    position: [-28, 15]
    spawn_interval: 0.2
    direction: 0
    speed: 64
    size: 5
    color: cyan
