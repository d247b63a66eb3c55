# A drop hits a shallow pool and throws up a crown, which breaks into beads.
size: [384, 320]
duration: 0.9
camera: {position: [0, 1.7, 4.6], target: [0, 0.4, 0], fov: 24}
golden: {size: [96, 80], frames: "3,9"}

objects:
  - {name: ground, type: plane, size: 8, visible: false}

emitters:
  - name: pool
    position: [0, 0.04, 0]
    shape: {type: circle, radius: 0.6, length: 0.08, orientation: [90, 0, 0]}
    size: 0.016
    gravity: [0, -3.5, 0]
    # It fades away at the end, so that the effect can be dropped into a game.
    tint: {keys: {0.55: white, 0.88: "#ffffff00"}}
    liquid: {type: water, pool: true, stickiness: 0.3}

  - name: drop
    position: [0, 0.5, 0]
    shape: {type: sphere, radius: 0.15}
    bursts: [{count: 3400}]
    life: 0.9
    direction: [0, -1, 0]
    speed: 5
    size: 0.016
    gravity: [0, -3.5, 0]
    liquid: water
