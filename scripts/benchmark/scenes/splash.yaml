# A ball of water hits the floor of a tank that is 2 units wide. blender/splash.py does the same.
params: {grow: 1}  # the ball's width, whose cube is its share of the liquid
size: [256, 256]
duration: 0.8
camera: {height: 2.6, position: [0, 3, 6], target: [0, 0.6, 0]}

objects:
  - {type: plane, size: 4, visible: false}
  - {type: box, position: [-1.1, 1, 0], size: [0.2, 2, 2.4], visible: false}
  - {type: box, position: [1.1, 1, 0], size: [0.2, 2, 2.4], visible: false}
  - {type: box, position: [0, 1, -1.1], size: [2.4, 2, 0.2], visible: false}
  - {type: box, position: [0, 1, 1.1], size: [2.4, 2, 0.2], visible: false}

emitters:
  - position: [0, 0.4 + 0.3 * $grow, 0]
    shape: {type: sphere, radius: 0.3 * $grow}
    bursts: [{count: round(30000 * $grow * $grow * $grow)}]
    life: 10
    velocity: [0, -3, 0]
    size: 0.0156
    gravity: [0, -9.81, 0]
    liquid: water
