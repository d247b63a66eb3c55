# A ball of slime splats on a wall, clings, and creeps down in drips.
size: [320, 384]
duration: 2
camera: {position: [1.2, 0.2, 4.5], target: [0, -0.2, 0], fov: 29}
golden: {size: [80, 96], frames: "5,20"}

objects:
  - {name: wall, type: box, size: [4, 4, 0.2], position: [0, 0, -0.1], visible: false}

emitters:
  - name: slime
    position: [0, 0.2, 0.4]
    shape: {type: sphere, radius: 0.2}
    bursts: [{count: 5700}]
    life: 2
    direction: [0, 0, -1]
    speed: 4
    size: 0.018
    gravity: [0, -9, 0]
    liquid: slime

  # The arms of the splat: jets that fly out along the wall, and then stick to it.
  - name: arms
    position: [0, 0.2, 0.07]
    shape: {type: ring, radius: 0.2, even: true, places: 9}
    start: 0.06
    rate: 32000
    duration: 0.1
    life: 1.84
    velocity: [0, 0, -0.35]
    speed: {keys: {0.06: 4.2, 0.16: 1.6}}
    drag: 3
    size: 0.018
    gravity: [0, -9, 0]
    forces: [{type: turbulence, strength: 22, size: 0.35, strength_over_life: {0: 1, 0.07: 0}}]
    liquid: slime
