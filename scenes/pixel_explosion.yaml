# A pixel-art explosion of 64 by 64 pixels, in eight colours with hard edges.
size: [64, 64]
fps: 15
duration: 1
dimensions: 2
post:
  palette: ["#fffbe0", "#ffd840", "#ff9020", "#e04018", "#902028", "#382838", "#605468", "#908898"]
  hard_alpha: 0.5
golden: {frames: "1,4,9"}

emitters:
  - name: smoke
    start: 0.1
    bursts: [{count: 10}]
    life: [0.6, 0.85]
    shape: {type: circle, radius: 7, shell: true, even: true}
    speed: [35, 65]
    drag: 5
    gravity: [0, 35]
    size: [18, 25]
    size_over_life: [0.6, 1, 0.9, 0.5]
    texture: builtin:puff
    gradient_map: {0.45: "#382838", 0.7: "#605468", 0.95: "#908898"}

  - name: fire
    bursts: [{count: 9}]
    life: [0.45, 0.65]
    shape: {type: circle, radius: 4, even: true}
    speed: [25, 70]
    drag: 6
    gravity: [0, 25]
    size: [20, 27]
    size_over_life: {0: 0.5, 0.25: 1, 1: 0.5}
    texture: builtin:puff
    gradient_map: {0.35: "#902028", 0.55: "#e04018", 0.72: "#ff9020", 0.9: "#ffd840"}
    color_over_life: {0.5: white, 1: "#a04060"}
    intensity_over_life: {0: 2, 0.35: 1}

  - name: flash
    bursts: [{count: 1}]
    life: 0.19
    speed: 0
    size: 26
    size_over_life: [0.6, 1.2, 0.6]
    color: "#fffbe0"
    texture: builtin:disc

  - name: sparks
    bursts: [{count: 16}]
    life: [0.35, 0.6]
    speed: [70, 115]
    drag: 3.5
    gravity: [0, -40]
    size: 1.5
    billboard: velocity
    stretch: 0.05
    texture: builtin:square
    color_over_life: ["#fffbe0", "#ffd840", "#e04018"]
