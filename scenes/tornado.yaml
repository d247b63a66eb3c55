# A whirlwind of dust that picks up autumn leaves.
size: [320, 320]
loop: true
camera: {position: [0, 3.6, 8], target: [0, 1.75, 0], fov: 34}
depth_sort: scene                   # so that leaves pass behind the funnel as well as before it
golden: {size: [96, 96]}

lights:
  - {type: directional, direction: [1, -2.6, -0.5], color: "#fff0d8", intensity: 1.6, shadows: true, shadow_softness: 0.25}
  - {type: ambient, color: "#c8d0e8", intensity: 0.65}

objects:
  - {type: plane, size: 20, position: [0, -0.15, 0], shadow_catcher: true}

emitters:
  - name: funnel
    rate: 110
    life: 2
    shape: {type: cone, radius: 0.1, shell: true}
    speed: 1.6
    forces:
      - &whirl {type: orbit, axis: [0, 1, 0], strength: [380, 480], radius_over_life: [0.06, 0.16, 0.35, 0.65, 1.15]}
    size: [0.8, 1.1]
    aspect: 0.55
    size_over_life: [0.3, 0.55, 0.85, 1.3]
    rotation: [-15, 15]
    color: {min: "#786858", max: "#c8b8a0"}
    alpha_over_life: {0: 0, 0.05: 0.7, 0.8: 0.6, 1: 0}
    texture: builtin:smoke
    lit: true
    self_shadow: 0.5

  - name: gusts
    rate: 22
    life: 2
    shape: {type: cone, radius: 0.1, shell: true}
    speed: 1.6
    forces: [{<<: *whirl, strength: [520, 700], radius_over_life: [0.2, 0.35, 0.6, 1, 1.6]}]
    size: [0.03, 0.07]
    color: "#e8dcc8"
    alpha_over_life: [0, 0.7, 0.7, 0.6, 0]
    trail: {duration: 0.25, width_over_length: [0, 1, 0], head: false}

  - name: skirt
    position: [0, 0.1, 0]
    rate: 26
    life: [0.8, 1.2]
    shape: {type: cone, radius: 0.1, shell: true}
    speed: [0, 0.3]
    forces: [{<<: *whirl, strength: 200, radius_over_life: [0.15, 0.7, 1]}]
    size: [0.5, 0.8]
    size_over_life: [0.5, 1.1]
    rotation: [0, 360]
    color_over_life: ["#a0907800", "#a8988090", "#b0a08800"]
    texture: builtin:smoke
    lit: true
    softness: 0.2

  - name: leaves
    rate: 16
    life: [1.6, 2.2]
    shape: {type: cone, radius: 0.1, shell: true}
    speed: [1, 1.6]
    forces: [{<<: *whirl, strength: [240, 360], radius_over_life: [[0.4, 0.8], [1.3, 1.9]]}]
    size: [0.22, 0.34]
    size_over_life: {0: 0, 0.1: 1, 0.9: 1, 1: 0}
    width_over_life: [1, 0.3, 1, 0.3, 1, 0.3, 1]
    rotation: [0, 360]
    spin: [-400, 400]
    color: {choose: ["#e86820", "#f0b030", "#c03820", "#98a830"]}
    texture: builtin:leaf
