# Thrown at the floor, streams bounce with friction (white), stick (cyan) or die (gold).
size: [96, 64]
camera: {height: 64}
golden: {frames: [44]}
lights: [{type: ambient}]
objects: [{name: floor, position: [0, -28, 0], size: [96, 8, 20], color: "#405060"}]
emitters:
  - &throw
    name: bounce
    position: [-44, 26, 0]
    rate: 30
    life: 2
    velocity: [34, 0, 0]
    gravity: [0, -500, 0]
    size: 4
    collision: {bounce: 0.65, friction: 0.02, radius: 2}
  - <<: *throw
    name: stick
    position: [0, 26, 0]
    velocity: {min: [10, 0, 0], max: [45, 0, 0]}
    collision: {response: stick, radius: 2}
    color: cyan
  - {<<: *throw, name: die, position: [26, 26, 0], collision: {response: die}, color: gold}
