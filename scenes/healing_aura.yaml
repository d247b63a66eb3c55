# A healing spell: a turning sigil, shafts of light, spiralling ribbons and rising plus signs.
size: [320, 320]
loop: true
camera: {position: [0, 2.4, 5], target: [0, 0.85, 0], fov: 37}
golden: {size: [96, 96]}

emitters:
  - name: pool
    orientation: [-90, 0, 0]        # lays the emitter's XY plane on the ground
    billboard: plane
    rate: 1
    life: 2
    speed: 0
    size: 3.2
    color: "#046030"
    alpha_over_life: [0, 1, 0]

  # The sigil has six-fold symmetry, so after 60 degrees the next one takes over unseen.
  - name: sigil
    orientation: [-90, 0, 0]
    billboard: plane
    spawn_interval: 2
    life: 2
    speed: 0
    size: 2.5
    spin: 30
    color: "#30d878"
    texture: builtin:sigil

  - name: shafts
    rate: 36
    life: [0.8, 1.3]
    shape: {type: cone, radius: 0.92, shell: true}
    speed: 0
    size: [0.2, 0.45]
    aspect: [4, 6]
    pivot: [0.5, 0.9]
    height_over_life: [0.3, 1]
    billboard: upright
    color: {min: "#10c060", max: "#80e840"}
    alpha_over_life: [0, 0.4, 0]
    texture: builtin:spark

  - name: ribbons
    bursts: [{count: 2, interval: 1}]
    life: 1.8
    shape: {type: cone, radius: 0.9, shell: true, even: true}
    speed: 1.1
    forces: [{type: orbit, axis: [0, 1, 0], strength: 270, radius_over_life: [0.95, 0.8, 0.45]}]
    size: 0.3
    color: "#c8f850"
    alpha_over_life: [0, 1, 1, 1, 0]
    texture: builtin:star
    trail: {duration: 0.6, width: 0.3, color_over_length: [white, "#20e08000"]}

  - name: pluses
    position: [0, 0.2, 0]
    rate: 6
    life: [1.3, 1.7]
    shape: {type: cone, radius: 0.75, shell: true, even: true, places: 3}
    forces: [{type: orbit, axis: [0, 1, 0], strength: [20, 70]}]
    speed: [0.9, 1.3]
    size: [0.25, 0.42]
    size_over_life: {0: 0, 0.15: 1.15, 0.25: 1, 0.8: 1, 1: 0}
    gradient_map: {0.5: "#088838", 1: "#50f080"}
    texture: builtin:plus

  - name: glints
    rate: 30
    life: [0.8, 1.6]
    shape: {type: cone, radius: 1}
    speed: [0.5, 1.4]
    size: [0.08, 0.18]
    size_over_life: [0, 1, 0.4, 1, 0]
    color: "#e8ff90"
    texture: builtin:star
