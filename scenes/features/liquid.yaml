# Two liquids pour into a pool before a textured wall, which they bend. Rocks pile up beside them.
size: [96, 64]
duration: 0.6
camera: {position: [0, 0.9, 3], target: [0, 0.3, 0], fov: 24}
golden: {frames: "14"}

lights:
  - {type: directional, direction: [0.5, -0.8, -0.5], intensity: 1.5, shadows: true}
  - {type: ambient, intensity: 0.3}

objects:
  - {type: plane, size: 4, color: gray}
  - {type: box, size: [3, 2, 0.1], position: [0, 0, -0.5], texture: builtin:noise, texture_repeat: [4, 3]}

x-jet: &jet {shape: {type: sphere, radius: 0.06}, rate: 500, size: 0.04, gravity: [0, -9, 0]}
emitters:
  - name: pool
    position: [-0.3, 0.06, 0]
    shape: {type: box, size: [0.7, 0.12, 0.5]}
    size: 0.04
    gravity: [0, -9, 0]
    liquid: {pool: true, stickiness: 0.8}
  - {<<: *jet, name: blood, position: [-0.7, 0.7, 0], velocity: [1, 0, 0], liquid: blood}
  - {<<: *jet, name: lava, position: [0.2, 0.7, 0], velocity: [-0.8, 0, 0], liquid: lava}
  - name: rocks
    position: [0.6, 0.35, 0]
    bursts: [{count: 14}]
    speed: 0
    gravity: [0, -9, 0]
    mesh: builtin:rock
    size: [0.1, 0.18]
    color: tan
    lit: true
    collision: {each_other: true, bounce: 0}
