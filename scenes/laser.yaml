# A laser that tracks a target, with energy streaming along it and sparks where it strikes.
size: [448, 192]
duration: 1
loop: true
dimensions: 2
post: {bloom: {intensity: 0.35, threshold: 0.7, radius: 14}}
golden: {size: [112, 48]}

objects:
  - {name: target, visible: false, position: {keys: {0: [150, -14], 0.5: [150, 14], 1: [150, -14]}, interpolation: ease_in_out}}

beams:
  - {name: halo, from: muzzle, to: target, width: 62, color: "#ff1030a0", color_over_length: {0: "#ffffff00", 0.1: white, 0.92: white, 1: "#ffffff00"}}
  - <<: &ray {from: muzzle, to: target, ends: round}
    name: stream
    width: {keys: {0: 30, 0.25: 35, 0.5: 30, 0.75: 35, 1: 30}}
    width_over_length: {0: 0.5, 0.12: 1}
    texture: builtin:square
    color: "#ff3048"
    tiles: 1.5
    scroll: [4, 0]
    dissolve: {amount_over_life: 0.42, softness: 0.1, edge: 0.12, edge_color: "#ffa080"}
  - {<<: *ray, name: body, width: 26, color: "#ff8070"}
  - {<<: *ray, name: core, width: 7, texture: builtin:square, color: "#fff8f0"}

emitters:
  - name: motes
    shape: {type: beam, beam: core}
    rate: 50
    life: [0.2, 0.4]
    speed: [40, 110]
    velocity: [160, 0]
    size: [2, 4]
    size_over_life: [1, 0]
    color: "#ff7060"
    blend: additive
  - &flash
    name: muzzle
    position: [-175, 0]
    rate: 20
    life: 0.12
    speed: 0
    size: [60, 85]
    rotation: [0, 360]
    color_over_life: [white, "#ff405080"]
    texture: builtin:flare
  - {<<: *flash, name: impact, parent: target, position: [0, 0], size: [90, 135]}
  - name: sparks
    parent: target
    rate: 110
    life: [0.12, 0.28]
    speed: [120, 260]
    size: [2, 4]
    billboard: velocity
    stretch: 0.04
    color_over_life: ["#fff0c0", "#ff5030", "#ff203000"]
    texture: builtin:disc
