# Rocks tumble down, knock up dust where they land, and come to rest in a pile.
size: [384, 384]
duration: 3
camera: {position: [0, 1.9, 6.4], target: [0, 0.8, 0], fov: 25}
golden: {size: [96, 96], frames: "28,80"}

lights:
  - {type: directional, direction: [0.45, -0.8, -0.4], color: "#fff0dc", intensity: 1.7, shadows: true}
  - {type: ambient, color: "#b8c8e8", intensity: 0.3}

objects:
  - {name: ground, type: plane, size: 8, shadow_catcher: true}

emitters:
  - name: dust
    life: [0.8, 1.5]
    shape: {type: sphere, radius: 0.1}
    velocity: {horizontal: [-0.9, 0.9], vertical: [0.1, 0.6]}
    drag: 2.2
    texture: builtin:smoke
    size: [0.3, 0.5]
    size_over_life: [0.5, 1.3, 1.7]
    rotation: [0, 360]
    spin: [-30, 30]
    color: "#b09c80"
    alpha_over_life: {0: 0, 0.1: 0.3, 1: 0}
    softness: 0.15
    cast_shadows: false

  - name: rocks
    position: [0, 2.7, 0]
    shape: {type: sphere, radius: 0.26}
    rate: 65
    duration: 1.1
    life: 10
    velocity: {horizontal: [-0.05, 0.05], vertical: [-1.2, -0.6]}
    gravity: [0, -9.8, 0]
    mesh: builtin:rock
    size: [0.12, 0.34]
    rotation: [0, 360]
    spin: [-400, 400]
    color: {min: "#8a7c6c", max: "#b0a490"}
    lit: true
    collision: {each_other: true, bounce: 0.15, friction: 0.8}
    sub_emitters: [{emitter: dust, event: collision, probability: 0.2}]
