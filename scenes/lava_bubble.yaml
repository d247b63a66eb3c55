# A pool of lava in a loop: a bubble swells, bursts into glowing gobs, and sinks back.
size: [384, 320]
duration: 1.6
loop: true
camera: {position: [0, 2.2, 4], target: [0, 0.33, 0], fov: 24}
post: {bloom: {intensity: 0.3, radius: 14}, tonemap: soft}
golden: {size: [96, 80], frames: "14,27"}

objects:
  - {name: ground, type: plane, size: 8, visible: false}
  # The gas is an unseen ball that rises through the pool, and then is gone.
  - name: gas
    type: sphere
    visible: false
    position: {keys: {0: [0, -0.36, 0], 0.55: [0, 0, 0], 0.6: [0, 0.05, 0], 0.61: [0, -0.36, 0]}}
    size: {keys: {0: 0.56, 0.55: 0.6, 0.6: 0.68, 0.61: 0.56}}

emitters:
  - name: lava
    position: [0, 0.1, 0]
    shape: {type: circle, radius: 0.72, length: 0.2, orientation: [90, 0, 0]}
    size: 0.026
    gravity: [0, -5, 0]
    forces: [{type: attractor, position: [0, -1, 0], strength: 2}]
    liquid: {type: lava, pool: true}

  - name: gobs
    position: [0, 0.52, 0]
    shape: {type: ring, radius: 0.2, even: true, places: 7, orientation: [90, 0, 0]}
    start: 0.6
    duration: 0.07
    rate: 3200
    life: 1.1
    velocity: [0, 1.6, 0]
    forces: [{type: turbulence, strength: 9, size: 0.3, strength_over_life: {0: 1, 0.2: 0}}]
    speed: 0.55
    size: 0.026
    gravity: [0, -5, 0]
    liquid: {type: lava, crust: 0, viscosity: 0.2}
