# What every effect of this library shares: the view, the look, the elements and the sizes.
size: [96, 96]
duration: 0.5
fps: 24
camera: {height: 3.6, position: [0, 3, 5], target: [0, 0.3, 0]}
post: {bloom: {intensity: 0.3, radius: 6}}
sheet: {pack: true}
golden: {size: [32, 32], frames: [4]}

params: {tint: "#ff8030", power: 1}
matrix:
  element:
    fire: {params.tint: "#ff7020"}
    ice: {params.tint: "#40c0ff"}
    venom: {params.tint: "#70e030"}
  tier:
    small: {params.power: 0.65}
    large: {params.power: 1}

emitters:
  - name: flash
    scale: $power
    bursts: [{count: 1}]
    life: 0.3
    speed: 0
    size: 2
    size_over_life: [0.6, 1]
    color: $tint
    alpha_over_life: [1, 0]
    intensity: 2
    texture: builtin:flare
    blend: additive

  - name: sparks
    scale: $power
    bursts: [{count: 28}]
    life: [0.25, 0.45]
    speed: [3, 7]
    drag: 5
    size: 0.11
    size_over_life: [1, 0]
    billboard: velocity
    stretch: 0.07
    color: $tint
    color_over_life: [white, "#c0c0c0"]
    intensity: 1.6
    texture: builtin:disc
