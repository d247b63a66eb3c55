# Seen from above, from the left: facing the camera, upright, and flat on the ground.
size: [96, 48]
camera: {position: [0, 3, 2.2], target: [0, 0, 0], fov: 30}
golden: {frames: [0]}
emitters:
  - &ring
    name: camera
    position: [-1.25, 0, 0]
    bursts: [{count: 1}]
    speed: 0
    size: 1.1
    texture: builtin:sigil
  - {<<: *ring, name: upright, position: [0, 0, 0], billboard: upright, color: cyan}
  - <<: *ring
    name: plane
    position: [1.25, 0, 0]
    billboard: plane
    orientation: [-90, 0, 0]
    color: gold
