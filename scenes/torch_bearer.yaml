# A skinned glTF character walks round a campfire with a torch burning on a joint.
size: [320, 320]
duration: 5
fps: 24
loop: true
background: "#080a12"
camera: {position: [0, 3.3, 5.2], target: [0, 0.8, 0], fov: 42}
post: {bloom: {intensity: 0.3, threshold: 0.6, radius: 14}, supersample: 2}
golden: {size: [96, 96]}

lights:
  - {parent: walker, joint: torch, position: [0, 0, 0.25], color: "#ffa050", intensity: 0.5, flicker: 0.3, shadows: true}
  - {position: [0, 0.9, 0], color: "#ff9848", intensity: 1.6, flicker: 0.2, range: 6, shadows: true}
  - {type: ambient, color: "#8098e0", intensity: 0.06}

objects:
  - {type: plane, size: 80, texture: builtin:ground, texture_repeat: [40, 40], color: "#787c68"}
  # The clip walks on the spot; a hidden turntable carries the walker round.
  - {name: turntable, visible: false, orientation: {keys: {0: [0, 0, 0], 5: [0, 360, 0]}}}
  - {name: walker, parent: turntable, type: model, file: ../assets/walker.glb, animation: walk, position: [-1.3, 0, 0]}

effects:
  - name: campfire
    file: campfire.yaml
    scale: 0.85
    set: {lights.sky.intensity: 0.1, lights.sky.shadows: false, emitters.smoke.intensity: 0.5}

emitters:
  - name: torch
    parent: walker
    joint: torch
    rate: 36
    life: [0.3, 0.45]
    speed: [0, 0.1]
    inherit_velocity: 0.75
    gravity: [0, 2.5, 0]
    size: [0.24, 0.32]
    aspect: 1.4
    pivot: [0.5, 0.8]
    size_over_life: [0.8, 1, 0.4]
    color_over_life: ["#ff903000", "#ff802880", "#ff501070", "#d0200000"]
    texture: builtin:flame
    flipbook: {frame_time: 0.04, start_frame: [0, 15]}
    blend: additive

  - name: embers
    parent: walker
    joint: torch
    rate: 14
    life: [0.6, 1.1]
    speed: [0.1, 0.3]
    gravity: [0, 0.9, 0]
    size: 0.035
    color_over_life: ["#ffe090", "#ff7018", "#e0300000"]
    intensity: 1.5
    blend: additive
