# The house's flash and sparks, with a ring that runs out along the ground.
include: [_house_style.yaml]

emitters:
  - name: ring
    scale: $power
    orientation: [-90, 0, 0]
    bursts: [{count: 1}]
    life: 0.45
    speed: 0
    size: 3
    size_over_life: {keys: [0.2, 1], interpolation: ease_out}
    billboard: plane
    color: $tint
    alpha_over_life: [1, 1, 0]
    texture: builtin:shockwave
