# A storm cloud that flickers from within and strikes the ground again and again.
size: [320, 320]
loop: true
dimensions: 2
background: "#0c1020"
post: {bloom: {intensity: 0.9, threshold: 0.5, radius: 18}}
golden: {size: [96, 96], frames: "3,18,34"}

emitters:
  - name: bolts
    position: [0, -130]
    bursts: [{count: 1, interval: 0.5}, {time: 0.08, count: 1, interval: 1}]
    life: 0.45
    speed: 0
    size: 170
    aspect: 1.4
    pivot: [0.5, 1]                 # the foot stays put, and the top leans into the cloud
    rotation: [-14, 14]
    color: "#a8c0ff"
    intensity: 2
    alpha_over_life: [1, 0.5, 1, 0.3, 0.8, 0]
    texture: builtin:bolt
    flipbook: {frame_time: 0.15, start_frame: [0, 15]}
    blend: additive
    sub_emitters:
      - {emitter: impact, event: birth}
      - {emitter: sparks, event: birth, count: 24}

  - name: cloud
    position: [0, 92]
    rate: 14
    life: [3, 4]
    shape: {type: circle, radius: 95, scale: [1, 0.2, 1]}
    speed: [0, 5]
    size: [70, 115]
    aspect: 0.8
    rotation: [-20, 20]
    color: {min: "#384058", max: "#687090"}
    alpha_over_life: [0, 1, 1, 1, 0]
    texture: builtin:puff
    flipbook: {frame_over_life: [4, 11], crossfade: true}

  - name: cloud_glow
    position: [0, 85]
    bursts: [{count: 2, interval: 0.5}]
    life: [0.3, 0.5]
    shape: {type: line, size: 120}
    speed: 0
    size: 170
    aspect: 0.6
    color: "#7088e0"
    alpha_over_life: [0.7, 0.3, 0.6, 0.2, 0.4, 0]
    blend: screen

  - name: impact
    life: 0.5
    speed: 0
    size: 220
    aspect: 0.4
    color_over_life: ["#c0d0ff", "#4060ff00"]
    texture: builtin:flare
    blend: additive

  - name: sparks
    life: [0.3, 0.7]
    direction: 90
    spread: 80
    speed: [80, 260]
    gravity: [0, -420]
    size: [2, 4]
    billboard: velocity
    stretch: 0.04
    color_over_life: ["#e0e8ff", "#80a0ff", "#4060ff00"]
    texture: builtin:spark
    blend: additive
