# Rockets climb and burst into coloured stars, which crackle as they die.
size: [320, 320]
duration: 3
loop: true
background: "#070a1c"
camera: {height: 11, target: [0, 6, 0]}
post: {bloom: {intensity: 0.7, threshold: 0.4, radius: 14}}
golden: {size: [96, 96]}

emitters:
  - name: rockets
    rate: 2
    life: [0.9, 1.2]
    shape: {type: line, size: 1}
    direction: {keys: {0: 101, 0.5: 80, 1: 95, 1.5: 77, 2: 103, 2.5: 86}, interpolation: step}
    speed: [9.5, 11]
    gravity: [0, -5.5, 0]
    size: 0.16
    color: {keys: {0: "#ff4060", 0.5: "#40b0ff", 1: "#ffb030", 1.5: "#50ff80", 2: "#c060ff", 2.5: "#ff7030"}, interpolation: step}
    intensity: 2
    blend: additive
    sub_emitters:
      - {emitter: tail, event: path, rate: 70}
      - {emitter: flash, event: death, inherit_color: true}
      - {emitter: stars, event: death, count: 90, inherit_color: true, inherit_velocity: 0.1}

  - name: tail
    life: [0.2, 0.6]
    speed: [0, 0.4]
    gravity: [0, -1.5, 0]
    size: 0.14
    color_over_life: ["#ffd8a0", "#ff702000"]
    blend: additive

  - name: flash
    life: 0.25
    speed: 0
    size: 5
    alpha_over_life: [1, 0]
    intensity: 1.5
    texture: builtin:glow
    blend: additive

  - name: stars
    life: [1, 1.4]
    shape: {type: point, even: true, places: 90}
    speed: [5.4, 6.2]
    drag: 1.9
    gravity: [0, -1.5, 0]
    size: 0.14
    intensity_over_life: [1.5, 2, 2]
    alpha_over_life: {0.6: 1, 1: 0}
    blend: additive
    trail: {duration: 0.55, width: 0.7, color_over_length: ["#ffffffb0", "#ffffff00"]}
    sub_emitters: [{emitter: crackle, event: death, probability: 0.5}]

  - name: crackle
    life: [0.15, 0.35]
    speed: 0.2
    size: 0.4
    size_over_life: [0.3, 1, 0]
    color: "#ffe8c0"
    texture: builtin:star
    blend: additive
