# One shot from a gun that points right: flame, side jets, sparks and smoke.
size: [320, 320]
fps: 60
duration: 0.5
dimensions: 2
camera: {target: [105, 0, 0]}       # the muzzle is at the origin
golden: {size: [96, 96], frames: "2,5,16"}

emitters:
  - name: smoke
    start: 0.03
    position: [25, 0]
    bursts: [{count: 12}]
    life: [0.3, 0.45]
    direction: 0
    spread: 10
    speed: [60, 1100]
    drag: 7
    gravity: [0, 200]
    size: [55, 90]
    size_over_life: [0.4, 1.2]
    rotation: [0, 360]
    spin: [-90, 90]
    texture: builtin:smoke
    color_over_life: {0: "#c0906000", 0.2: "#98949060", 1: "#a0a0a000"}

  # A flame's texture points up from its pivot, so -90 degrees turns it along the launch.
  - &blast
    name: blast
    bursts: [{count: 4}]
    life: [0.11, 0.15]
    direction: 0
    spread: 4
    speed: 60
    rotate_to_launch: true
    rotation: -90
    pivot: [0.5, 0.97]
    size: [90, 120]
    aspect: 2.1
    size_over_life: {0: 0.6, 0.25: 1, 1: 1.05}
    color_over_life: {0.55: white, 1: "#ff601000"}
    texture: builtin:flame
    flipbook: {frame_time: 0.02, start_frame: [0, 15]}
    gradient_map: {0.1: "#e02800", 0.45: "#ff8010", 0.7: "#ffd860", 0.9: white}
  - {<<: *blast, name: upper_jet, bursts: [{count: 2}], direction: 62, size: [38, 50], life: 0.1}
  - {<<: *blast, name: lower_jet, bursts: [{count: 2}], direction: -62, size: [38, 50], life: 0.1}

  - name: flash
    position: [18, 0]
    bursts: [{count: 1}]
    life: 0.1
    speed: 0
    size: 140
    aspect: 1.7
    color: "#ffd080"
    alpha_over_life: [1, 0]
    texture: builtin:flare
    blend: additive

  - name: sparks
    bursts: [{count: 22}]
    life: [0.15, 0.3]
    direction: 0
    spread: 24
    speed: [700, 1450]
    drag: 5
    size: [5, 8]
    billboard: velocity
    stretch: 0.03
    texture: builtin:spark
    color_over_life: {0: "#fff0b0", 0.6: "#ff9020", 1: "#ff400000"}
