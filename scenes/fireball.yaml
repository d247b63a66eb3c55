# A fireball that flies to the right, as a looping projectile.
size: [320, 320]
duration: 1
loop: true
dimensions: 2
camera: {target: [-85, 0, 0]}       # the head is at the origin
golden: {size: [96, 96]}

emitters:
  - name: smoke
    position: [-70, 0]
    rate: 24
    life: [0.45, 0.6]
    direction: 180
    spread: 9
    speed: [190, 240]
    size: [50, 75]
    size_over_life: [0.7, 1.1]
    rotation: [0, 360]
    color_over_life: ["#60504c00", "#58505090", "#60606000"]
    texture: builtin:smoke

  - name: tail
    rate: 50
    life: [0.35, 0.55]
    shape: {type: circle, radius: 16}
    direction: 180
    spread: 5
    speed: [120, 240]
    rotation: 90
    size: [75, 100]
    aspect: 1.6
    pivot: [0.5, 0.78]
    size_over_life: [1, 0.85, 0.35]
    alpha_over_life: [0, 1, 1, 0.8, 0]
    texture: builtin:flame
    flipbook: {frame_time: 0.03, start_frame: [0, 15], crossfade: true}
    gradient_map: {0.1: "#c01800", 0.5: "#ff5008", 1: "#ffb028"}

  - name: head
    position: [4, 0]
    rate: 14
    life: 0.35
    direction: 180
    speed: 30
    rotation: [82, 98]
    size: 78
    aspect: 1.5
    pivot: [0.5, 0.76]
    alpha_over_life: [0, 1, 0]
    texture: builtin:flame
    flipbook: {frame_time: 0.03, start_frame: [0, 15], crossfade: true}
    gradient_map: {0.3: "#ffa020", 0.7: "#ffe880", 1: white}

  - name: embers
    rate: 40
    life: [0.4, 0.7]
    shape: {type: circle, radius: 30}
    direction: 180
    spread: 26
    speed: [200, 320]
    forces: [{type: turbulence, strength: 300}]
    size: [5, 8]
    billboard: velocity
    stretch: 0.03
    color_over_life: ["#ffe080", "#ff7010", "#e0300000"]
    texture: builtin:spark
