# A rocket in flight, with a hot jet and a trail of billowing exhaust.
size: [320, 320]
loop: true
camera: {height: 6}
post: {supersample: 2}
golden: {size: [96, 96]}

lights:
  - {type: directional, direction: [0.5, -0.7, -0.7], intensity: 0.85}
  - {type: ambient, color: "#b0c0ff", intensity: 0.25}

# The view flies along with the rocket, so the rocket only sways and the exhaust streams past.
objects:
  - name: hull
    type: sphere
    position: {keys: {0: [1.3, 1.35, 0], 1: [1.45, 1.3, 0], 2: [1.3, 1.35, 0]}, interpolation: ease_in_out}
    orientation: {keys: {0: -43, 1: -48, 2: -43}, interpolation: ease_in_out}
    size: [0.8, 2.1, 0.8]
    color: "#e8e8ec"
  - {parent: hull, type: model, file: builtin:cone, position: [0, 1.02, 0], size: [0.6, 0.6, 0.6], color: "#e03830"}
  - {parent: hull, type: model, file: builtin:cone, position: [0, -0.8, 0], size: [0.5, 0.7, 0.5], color: "#505460"}
  - {parent: hull, type: sphere, position: [0, 0.25, 0.34], size: [0.42, 0.42, 0.2], color: "#606878"}
  - {parent: hull, type: sphere, position: [0, 0.25, 0.4], size: [0.3, 0.3, 0.16], color: "#50c0ff"}
  - &fin {parent: hull, type: sphere, position: [0.44, -0.76, 0], orientation: 28, size: [0.34, 0.95, 0.08], color: "#e03830"}
  - {<<: *fin, position: [-0.44, -0.76, 0], orientation: -28}
  - {<<: *fin, position: [0, -0.72, 0.4], orientation: 0, size: [0.08, 0.85, 0.3]}

emitters:
  - name: exhaust
    parent: hull
    position: [0, -1.8, -1]
    rate: 45
    life: [0.8, 1.05]
    direction: -90
    spread: 13
    speed: [3.4, 4.4]
    drag: 0.9
    size: [1.1, 1.5]
    size_over_life: [0.3, 1.2]
    rotation: [-40, 40]
    spin: [-40, 40]
    texture: builtin:puff
    flipbook: {crossfade: true}
    color_over_life: {0: "#ff902000", 0.08: "#ffa040", 0.35: "#e8dcd8", 0.8: "#c8ccd8", 1: "#c0c4d000"}

  - name: jet
    parent: hull
    position: [0, -1.1, 0]
    space: local
    rate: 30
    life: 0.2
    direction: -90
    speed: 0.8
    rotation: 135
    size: [0.6, 0.75]
    aspect: 2.4
    pivot: [0.5, 0.92]
    alpha_over_life: [0.5, 1, 0]
    texture: builtin:flame
    flipbook: {frame_time: 0.025, start_frame: [0, 15]}
    gradient_map: {0.1: "#ff3800", 0.5: "#ffa020", 0.8: "#fff090", 1: white}

  - name: sparks
    parent: hull
    position: [0, -1.2, 0]
    rate: 40
    life: [0.25, 0.5]
    direction: -90
    spread: 20
    speed: [4, 7]
    size: [0.05, 0.09]
    billboard: velocity
    stretch: 0.04
    texture: builtin:spark
    color_over_life: ["#fff0a0", "#ff9020", "#ff400000"]
