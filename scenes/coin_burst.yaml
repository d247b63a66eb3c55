# A reward: gold coins from an image flipbook spray up, glint and bounce.
size: [320, 320]
duration: auto
dimensions: 2
golden: {size: [96, 96], frames: "4,15,36"}

objects:
  - {name: floor, type: plane, position: [0, -150], size: 1000, visible: false}

emitters:
  - name: shine
    position: [0, -100]
    bursts: [{count: 2}]
    life: 0.6
    speed: 0
    size: 115
    size_over_life: [0.5, 1, 0]
    rotation: [0, 90]
    spin: 60
    color: "#ffc838"
    texture: builtin:flare

  - name: coins
    position: [0, -100]
    duration: 0.5
    rate: 44
    bursts: [{count: 8}]
    life: [1.3, 1.5]
    direction: 90
    spread: 10
    speed: [430, 720]
    gravity: [0, -1150]
    collision: {bounce: 0.4, friction: 0.5, radius: 16}
    size: [28, 38]
    size_over_life: {0: 0.3, 0.08: 1, 0.9: 1, 1: 0}
    rotation: [-30, 30]
    texture: ../assets/coin.png
    flipbook: {columns: 4, rows: 3, frame_time: 0.035, start_frame: [0, 11]}
    sub_emitters: [{emitter: glints, event: path, rate: 6, probability: 0.6}]

  - name: glints
    life: [0.2, 0.4]
    shape: {type: circle, radius: 16}
    speed: 10
    size: [14, 30]
    size_over_life: [0, 1, 0]
    gradient_map: {0.2: "#ffb020", 1: "#fffbe0"}
    texture: builtin:star
