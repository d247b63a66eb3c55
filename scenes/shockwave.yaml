# A ground slam: a ring of force races out, bending the view and throwing up dust and rock.
size: [320, 320]
duration: 1.4
background: "#0a0c12"
camera: {position: [0, 5, 7], target: [0, 0.2, 0], fov: 42}
post: {bloom: {intensity: 0.5, threshold: 0.6, radius: 16}, supersample: 2}
golden: {size: [96, 96], frames: "3,10,22"}

lights:
  - {type: directional, direction: [0.4, -1, -0.5], color: "#b0c0e0", intensity: 0.4}
  - {position: [0, 1, 0], color: "#60b8ff", intensity: {keys: {0: 25, 0.25: 6, 1: 0}}}

objects:
  - {name: ground, type: plane, size: 30, texture: builtin:bricks, texture_repeat: [12, 12], color: "#70747c"}

emitters:
  - name: dust
    position: [0, 0.25, 0]
    orientation: [-90, 0, 0]        # lays the emitter's XY plane on the ground
    bursts: [{count: 44}]
    life: [0.9, 1.3]
    shape: {type: circle, radius: 0.3, shell: true, even: true}
    speed: [6.5, 7.5]
    drag: 3
    gravity: [0, 0.8, 0]
    size: [0.8, 1.2]
    size_over_life: [0.3, 1, 1.3]
    rotation: [0, 360]
    texture: builtin:smoke
    color_over_life: {0: "#80c0ff00", 0.2: "#8098b880", 1: "#80808800"}
    softness: 0.3

  - &front
    name: front
    position: [0, 0.05, 0]
    orientation: [-90, 0, 0]
    billboard: plane
    bursts: [{count: 1}]
    life: 0.75
    speed: 0
    size: 6.8
    size_over_life: {keys: [0.08, 1], interpolation: ease_out}
    color_over_life: {0: "#c0f0ff", 0.6: "#40a0ff", 1: "#2040ff00"}
    intensity: 1.3
    texture: builtin:shockwave
    blend: additive
  - {<<: *front, name: echo, start: 0.12, size: 4.6, intensity: 0.9, texture: builtin:ring}

  - name: rocks
    position: [0, 0.1, 0]
    bursts: [{count: 26}]
    life: [1.1, 1.35]
    shape: {type: cone, radius: 0.4, angle: 40}
    speed: [3, 6]
    gravity: [0, -12, 0]
    collision: {bounce: 0.3, friction: 0.6, radius: 0.06}
    mesh: builtin:shard
    lit: true
    size: [0.12, 0.32]
    size_over_life: {0.85: 1, 1: 0}
    spin: [200, 600]
    spin_over_life: [1, 1, 0]
    color: "#c0c4cc"

  - name: flash
    position: [0, 0.4, 0]
    bursts: [{count: 1}]
    life: 0.3
    speed: 0
    size: 6
    color_over_life: ["#e0f8ff", "#4090ff00"]
    texture: builtin:flare
    blend: additive
    softness: 0.5

  - name: heat
    position: [0, 0.3, 0]
    orientation: [-90, 0, 0]
    billboard: plane
    bursts: [{count: 1}]
    life: 0.75
    speed: 0
    size: 8
    size_over_life: {keys: [0.08, 1], interpolation: ease_out}
    alpha_over_life: [1, 1, 0]
    texture: builtin:haze
    distortion: 7
