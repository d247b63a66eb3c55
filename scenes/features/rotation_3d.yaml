# From the left: a level sprite that subtracts, a card that spins about Y, and a stretched box.
size: [96, 48]
background: "#909090"
camera: {position: [0, 2, 3], target: [0, 0, 0], fov: 30}
golden: {frames: [0, 10]}
lights: [{type: directional, direction: [-1, -2, -1.5]}, {type: ambient, intensity: 0.3}]
emitters:
  - &one
    name: level
    position: [-1.25, 0, 0]
    bursts: [{count: 1}]
    speed: 0
    size: 1.1
    texture: builtin:sigil
    billboard: horizontal
    blend: subtract
  - {<<: *one, name: card, position: [0, 0, 0], billboard: camera, blend: alpha, spin_3d: [0, 180, 0]}
  - name: box
    position: [1.25, 0, 0]
    bursts: [{count: 1}]
    speed: 0
    size: 0.3
    mesh: builtin:box
    mesh_scale: [3, 1, 1]
    rotation_3d: [0, 0, 30]
    lit: true
    color: gold
