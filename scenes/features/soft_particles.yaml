# A sprite that cuts into the floor has a hard edge (left), unless it is soft (right).
size: [96, 48]
camera: {position: [0, 1.2, 4], target: [0, 0.3, 0], fov: 25}
golden: {frames: [0]}
lights: [{type: ambient}]
objects: [{type: plane, size: 6, color: "#303848"}]
emitters:
  - &ball
    name: hard
    position: [-0.85, 0.2, 0]
    bursts: [{count: 1}]
    speed: 0
    size: 1.3
    texture: builtin:disc
    color: gold
  - {<<: *ball, name: soft, position: [0.85, 0.2, 0], softness: 1.2}
