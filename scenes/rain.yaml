# Rain on a lamplit street, with splashes and ripples where the drops land.
size: [320, 320]
loop: true
background: "#060b12"
camera: {position: [0, 1.5, 3.4], target: [0, 0.45, 0], fov: 40}
golden: {size: [96, 96]}

lights:
  - {position: [0, 2.6, 0], color: "#a8c8f0", intensity: 9, range: 7}
  - {type: ambient, color: "#a8c8f0", intensity: 0.06}

objects:
  - {name: street, type: plane, size: 16, texture: builtin:bricks, texture_repeat: [10, 10], color: "#485460"}

emitters:
  - name: ripples
    orientation: [-90, 0, 0]        # lays the emitter's XY plane on the ground
    billboard: plane
    life: [0.45, 0.65]
    speed: 0
    size: [0.25, 0.42]
    size_over_life: {keys: [0.1, 1], interpolation: ease_out}
    color_over_life: ["#c8e0ffc0", "#c8e0ff00"]
    texture: builtin:ring

  - name: drops
    position: [0.5, 2.4, 0]
    rate: 480
    life: 1
    shape: {type: box, size: [4.2, 0, 5]}
    velocity: {min: [-1.5, -8, 0], max: [-1.2, -6.5, 0]}
    collision: {response: die, radius: 0.01}
    size: [0.025, 0.04]
    pivot: [0.5, 0]
    billboard: velocity
    stretch: 0.055
    color: {min: "#b0d0ff80", max: "#e0f0ffc0"}
    texture: builtin:spark
    sub_emitters:
      - {emitter: splash, event: collision, count: 6, probability: 0.55}
      - {emitter: ripples, event: collision, probability: 0.3}

  - name: splash
    life: [0.2, 0.32]
    shape: {type: cone, angle: 35, shell: true}
    speed: [1, 1.7]
    gravity: [0, -9, 0]
    size: 0.022
    billboard: velocity
    stretch: 0.02
    color_over_life: ["#e0f0ff", "#c8e0ff40"]
