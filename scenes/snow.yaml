# Snow in three layers of depth, drifting on a light wind.
size: [320, 320]
duration: 4
loop: true
dimensions: 2
background: "#1c3358"
golden: {size: [96, 96]}

forces:
  - {type: turbulence, strength: 14, size: 220, evolution: 0.25}

emitters:
  - &far
    name: far
    position: [-50, 190]
    shape: {type: line, size: 520}
    rate: 45
    life: 13
    velocity: [8, -30]
    forces: [{type: wind, direction: [8, -30], drag: 1.5}]
    size: [2, 4]
    color: {min: "#c0d8ff60", max: "#e0ecffc0"}

  - <<: *far
    name: middle
    rate: 14
    life: 8
    forces: [{type: wind, direction: [14, -50], drag: 1}]
    size: [5, 11]
    color: white
    rotation: [0, 60]
    spin: [-60, 60]
    texture: builtin:snowflake

  - <<: *far
    name: near
    rate: 4
    life: 6
    forces: [{type: wind, direction: [22, -72], drag: 1}]
    size: [18, 38]
    color: white
    rotation: [0, 60]
    spin: [-50, 50]
    width_over_life: {keys: [1, 0.6, 1, 0.75, 1], interpolation: smooth}   # as if it tumbled
    texture: builtin:snowflake
