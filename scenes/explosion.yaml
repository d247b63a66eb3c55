# Slugs fly in and a target blows up: blurred debris beside sharp smoke, under a sharp overlay.
size: [640, 360]
duration: auto
background: "#141a2a"
camera: {position: [-1.1, 2.2, 8.2], target: [-1.1, 1.25, 0], fov: 42}
motion_blur: {fade: 0.02}
post: {bloom: {intensity: 0.4, threshold: 0.7, radius: 24}}
golden: {size: [128, 72], frames: "10,24,45"}

overlays:
  - {image: ../assets/hud.png, position: [0, 0]}

lights:
  - {type: directional, direction: [0.5, -1, -0.6], color: "#90a8e0", intensity: 0.55}
  - name: blast
    position: [0, 1.6, 1]
    color: [1, 0.55, 0.25]
    intensity: {keys: {0.49: 0, 0.52: 30, 0.9: 12, 1.8: 1, 2.5: 0}}

objects:
  - {name: ground, type: plane, size: 80, texture: builtin:ground, texture_repeat: [16, 16], color: "#70747c"}
  - name: target
    type: box
    position: [0, 0.7, 0]
    orientation: [0, 30, 0]
    size: {keys: {0: [1.1, 1.4, 1.1], 0.55: 0}, interpolation: step}
    texture: builtin:bricks

emitters:
  - name: smoke
    start: 0.55
    position: [0, 1, 0]
    bursts: [{count: 26}]
    life: [1.7, 2.4]
    shape: {type: sphere, radius: 0.5}
    speed: [1.5, 4]
    drag: 3
    gravity: [0.5, 2.2, 0]
    size: [1.6, 2.4]
    size_over_life: {keys: [0.4, 1.2], interpolation: ease_out}
    rotation: [-40, 40]
    spin: [-15, 15]
    texture: builtin:puff
    flipbook: {crossfade: true}
    color: {min: "#a0a0a0", max: white}
    color_over_life: {0: "#c0602000", 0.08: "#b05828", 0.4: "#706468", 0.7: "#808088d0", 1: "#60606800"}
    softness: 0.4

  - name: fireball
    start: 0.5
    position: [0, 0.9, 0]
    bursts: [{count: 22}]
    life: [0.6, 1.1]
    shape: {type: sphere, radius: 0.35}
    speed: [1.5, 5]
    drag: 4.5
    gravity: [0, 4, 0]
    size: [1.3, 1.9]
    size_over_life: {0: 0.4, 0.2: 1, 1: 1.2}
    rotation: [0, 360]
    texture: builtin:puff
    flipbook: {crossfade: true}
    gradient_map: {0.2: "#701000", 0.5: "#ff5008", 0.75: "#ffb030", 1: "#fff8d0"}
    color_over_life: {0: white, 0.4: "#ffd0a0", 0.75: "#a04020", 1: "#30202000"}
    intensity_over_life: {0: 2, 0.4: 1}
    softness: 0.4

  - name: flash
    start: 0.5
    position: [0, 0.9, 1]
    bursts: [{count: 1}]
    life: 0.22
    speed: 0
    size: 9
    color: "#ffc880"
    alpha_over_life: [1, 0]
    texture: builtin:flare
    blend: additive
    softness: 1

  - name: slugs
    position: [-7, 2.6, 0]
    bursts: [{count: 1, interval: 0.05, cycles: 3}]
    life: 0.5
    shape: {type: line, size: [0, 1, 0], even: true, places: 3}
    direction: [7, -1.85, 0]
    speed: 14
    size: 0.13
    billboard: velocity
    stretch: 0.06
    color: "#70d0ff"
    intensity: 2
    blend: additive
    blur: true

  - name: debris
    start: 0.52
    position: [0, 0.8, 0]
    bursts: [{count: 48}]
    life: [0.7, 1.8]
    direction: [0, 1, 0]
    spread: 95
    speed: [4, 10]
    gravity: [0, -8, 0]
    drag: 0.7
    collision: {with: [ground], bounce: 0.4, friction: 0.3, radius: 0.05}
    size: [0.06, 0.11]
    size_over_life: [1, 1, 0.4]
    billboard: velocity
    stretch: 0.05
    color_over_life: {0: "#ffe0a0", 0.4: "#ff8020", 1: "#c0200000"}
    intensity: 1.6
    blend: additive
    blur: true
