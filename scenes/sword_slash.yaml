# A crescent swept by a blade, with a white edge, that tears apart behind it.
size: [320, 320]
duration: auto
dimensions: 2
post: {supersample: 2, bloom: {intensity: 0.25, threshold: 0.7, radius: 12}}
golden: {size: [96, 96], frames: "3,6,10"}

objects:
  - name: blade
    visible: false
    position: [-14, 0]
    orientation: {keys: {0: 50, 0.26: -215}, interpolation: ease_out}

emitters:
  - &arc
    name: shade
    parent: blade
    duration: 0.26
    color: "#1838c8"
    trail: &sweep
      type: sweep
      from: [0, 72]
      to: [0, 140]
      duration: 0.45
      by_distance: true
      width_over_length: {keys: [0, 0.72, 1, 0.9, 0.62, 0.3, 0], interpolation: smooth}
      texture: builtin:square
      tiles: 0.35                   # draws the noise out into streaks
      dissolve: {amount_over_life: {0.15: -0.45, 0.75: 1}, amount_over_length: [0, 0.6], softness: 0.02}
  - {<<: *arc, name: body, random_as: shade, color: "#38b8ff", trail: {<<: *sweep, from: [0, 92], to: [0, 138]}}
  - {<<: *arc, name: edge, random_as: shade, color: "#f0fcff", trail: {<<: *sweep, from: [0, 116], to: [0, 136]}}

  - name: sparks
    parent: blade
    duration: 0.2
    rate: 130
    life: [0.15, 0.35]
    shape: {type: line, size: [0, 40, 0], offset: [0, 115]}
    direction: 15
    spread: 20
    speed: [80, 260]
    drag: 6
    size: [3, 6]
    size_over_life: [1, 0]
    billboard: velocity
    stretch: 0.06
    color: {choose: ["#70d8ff", "#3080ff", white]}
    texture: builtin:disc
