# An inked explosion: flat bands of fire, then smoke that joins into one blob and breaks up.
size: [320, 320]
duration: 1.2
fps: 24
dimensions: 2
post: {outline: {width: 3, color: "#281018"}}
golden: {size: [96, 96], frames: "2,8,18"}

lights: [{type: directional, direction: [0.6, -0.7, -0.3]}]

emitters:
  # Lit discs are shaded as balls, and the cutoff turns that shade into flat crescents.
  - name: smoke
    bursts: [{time: 0.1, count: 22}]
    life: [0.65, 1.05]
    shape: {type: circle, radius: 40}
    speed: [120, 390]
    drag: 5.5
    gravity: [0, 150]
    size: [48, 84]
    size_over_life: {0: 0.4, 0.25: 1, 0.55: 0.85, 1: 0}
    texture: builtin:disc
    lit: true
    cutoff: {colors: {0.55: "#483850", 0.85: "#786878", 1: "#b0a0a8"}}

  - name: fire
    bursts: [{count: 20}]
    life: [0.35, 0.62]
    shape: {type: circle, radius: 22}
    speed: [100, 520]
    drag: 7
    gravity: [0, 110]
    size: [44, 80]
    size_over_life: {0: 0.45, 0.2: 1, 0.55: 0.85, 1: 0}
    color_over_life: [white, white, "#b0b0b0"]
    texture: builtin:disc
    lit: true
    cutoff: {colors: {0.5: "#d82018", 0.8: "#ff7818", 1: "#ffc828"}}

  - name: heart
    bursts: [{count: 12}]
    life: [0.2, 0.36]
    speed: [80, 380]
    drag: 7
    size: [70, 100]
    size_over_life: {0: 0.7, 0.3: 1, 1: 0}
    cutoff: {alpha: 0.4, colors: {0.6: "#ffe050", 1: "#fffce8"}}

  - name: streaks
    bursts: [{count: 9}]
    life: [0.28, 0.4]
    shape: {type: circle, radius: 50, shell: true}
    speed: [560, 720]
    drag: 6.5
    size: 11
    size_over_life: [1, 1, 0]
    color: "#ffd030"
    trail: {duration: 0.09, head: false, texture: builtin:square, ends: round}
