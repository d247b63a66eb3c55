# A stone fountain with a tall jet, a ring of arching spouts, and foam where they land.
size: [320, 320]
loop: true
camera: {position: [0, 2.6, 6], target: [0, 1.05, 0], fov: 37}
post: {supersample: 2}
golden: {size: [96, 96]}

lights:
  - {type: directional, direction: [0.6, -1, -0.5], color: "#fff0d8", intensity: 0.75}
  - {type: ambient, color: "#b0c8ff", intensity: 0.3}

objects:
  - {type: cylinder, position: [0, 0.15, 0], size: [3.4, 0.3, 3.4], texture: builtin:ground, texture_repeat: [6, 1], color: "#c8c0b0"}
  - {name: pool, type: cylinder, position: [0, 0.16, 0], size: [3, 0.3, 3], texture: builtin:ground, color: "#2888c0"}
  - {type: cylinder, position: [0, 0.6, 0], size: [0.26, 0.7, 0.26], color: "#c0b8a8"}
  - {type: sphere, position: [0, 0.35, 0], size: [0.6, 0.35, 0.6], color: "#c0b8a8"}
  - {type: sphere, position: [0, 0.98, 0], size: [0.7, 0.24, 0.7], color: "#c0b8a8"}

emitters:
  - name: ripples
    orientation: [-90, 0, 0]        # lays the emitter's XY plane on the water
    billboard: plane
    life: 0.6
    speed: 0
    size: 0.55
    size_over_life: [0.2, 1]
    color_over_life: ["#e0f4ffb0", "#e0f4ff00"]
    texture: builtin:ring

  - &jet
    name: jet
    position: [0, 1.05, 0]
    rate: 420
    life: 2
    shape: {type: cone, radius: 0.03, angle: 6}
    speed: [4.2, 5.2]
    gravity: [0, -8, 0]
    collision: {with: [pool], response: die, radius: 0.02}
    size: [0.025, 0.06]
    billboard: velocity
    stretch: 0.035
    color: {min: "#58b0f0c0", max: "#f0faff"}
    texture: builtin:droplet
    sub_emitters:
      - {emitter: foam, event: collision, probability: 0.15}
      - {emitter: ripples, event: collision, probability: 0.03}
  - <<: *jet
    name: spouts
    rate: 600
    shape: {type: cone, radius: 0.25, angle: 29, shell: true, even: true, places: 10}
    spread: 1
    speed: [2.55, 2.7]

  - name: foam
    life: [0.25, 0.45]
    shape: {type: cone, angle: 40}
    speed: [0.3, 0.9]
    gravity: [0, -3, 0]
    size: [0.12, 0.26]
    size_over_life: [0.5, 1.2]
    rotation: [0, 360]
    color_over_life: ["#ffffffd0", "#e0f4ff00"]
    intensity: 1.2
    texture: builtin:smoke
