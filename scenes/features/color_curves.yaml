# From the top: colour, alpha and intensity over life, a range of colours, and a choice of them.
dimensions: 2
size: [64, 64]
golden: {frames: [29]}
emitters:
  - &row
    name: color
    position: [-30, 24]
    rate: 7
    direction: 0
    speed: 58
    size: 8
    texture: builtin:disc
    color_over_life: [red, lime, blue]
  - {<<: *row, name: alpha, position: [-30, 12], color_over_life: white, alpha_over_life: [1, 0]}
  - <<: *row
    name: intensity
    position: [-30, 0]
    color_over_life: "#804020"
    intensity_over_life: [0.5, 4]
  - <<: *row
    name: range
    position: [-30, -12]
    color_over_life: white
    color: {min: blue, max: cyan}
  - <<: *row
    name: choice
    position: [-30, -24]
    color_over_life: white
    color: {choose: [gold, violet]}
