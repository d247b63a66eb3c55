# A whirling portal with a burning rim, which draws in motes of light.
size: [320, 320]
loop: true
dimensions: 2
post: {bloom: {intensity: 0.4, threshold: 0.6, radius: 12}}
golden: {size: [96, 96]}

emitters:
  - name: void
    rate: 1
    life: 1
    speed: 0
    size: 208
    color: "#140430"
    texture: builtin:disc

  - name: whirl
    rate: 3
    life: 1.6
    speed: 0
    size: 270
    size_over_life: [1, 0.6]
    rotation: [0, 360]
    spin: [130, 190]
    color_over_life: {0: "#8020ff00", 0.3: "#7028ffa0", 0.7: "#2060ff90", 1: "#20c0ff00"}
    texture: builtin:swirl
    blend: additive

  - name: rim
    rate: 4
    life: 0.75
    speed: 0
    size: [218, 226]
    rotation: [0, 360]
    spin: 90
    color: "#b050ff"
    alpha_over_life: [0, 0.8, 0]
    texture: builtin:shockwave
    blend: additive

  - name: arcs
    rate: 50
    life: [0.5, 0.9]
    shape: {type: ring, radius: 106, thickness: 10}
    speed: [0, 30]
    forces: [{type: orbit, strength: [140, 240]}]
    size: [2, 5]
    color: {choose: ["#ff60e0", "#a050ff", "#60c0ff"]}
    alpha_over_life: [0, 1, 1, 0]
    intensity: 1.4
    trail: {duration: 0.25}

  - name: motes
    rate: 25
    life: 1.4
    shape: {type: ring, radius: 135, thickness: 25}
    speed: 0
    forces:
      - {type: orbit, strength: 130, strength_over_life: [0.4, 2]}
      - {type: attractor, strength: 170, kill_radius: 8}
    size: [8, 18]
    size_over_life: [0, 1, 0.8, 0.3]
    color: "#90e0ff"
    texture: builtin:star

  - name: eye
    rate: 2
    life: 1
    speed: 0
    size: 130
    color: "#80d0ff"
    alpha_over_life: [0, 1, 0]
    texture: builtin:glow
    blend: additive
