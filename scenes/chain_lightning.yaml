# A bolt that leaps from one target to the next, forking as it goes.
size: [448, 256]
duration: 1.2
dimensions: 2
post: {bloom: {intensity: 0.35, threshold: 0.7, radius: 12}}
golden: {size: [112, 64], frames: "3,10,20"}

beams:
  - &glow
    name: first
    from: [-195, -30]
    to: hit1
    duration: 0.8
    grow: {keys: {0: 0, 0.08: 1}}
    width: 17
    jitter: {amount: 26, rate: 15, octaves: 4}
    branches: {count: 3, length: 0.45, angle: 55}
    ends: pointed
    color: "#3828f0"
    alpha_over_life: [1, 1, 0.6, 1, 0.8, 0]
  - &second {<<: *glow, name: second, from: hit1, to: hit2, start: 0.12, grow: {keys: {0.12: 0, 0.2: 1}}}
  - &third {<<: *glow, name: third, from: hit2, to: hit3, start: 0.24, grow: {keys: {0.24: 0, 0.32: 1}}}
  - {<<: [&core {width: 3, texture: builtin:square, color: "#e8f0ff"}, *glow], name: core1, random_as: first}
  - {<<: [*core, *second], name: core2, random_as: second}
  - {<<: [*core, *third], name: core3, random_as: third}

emitters:
  - &hit
    name: hit1
    position: [-70, 45]
    start: 0.08
    duration: 0.65
    rate: 15
    life: 0.15
    speed: 0
    size: [60, 105]
    rotation: [0, 360]
    color_over_life: ["#e0e8ff", "#6058ff80"]
    texture: builtin:flare
    sub_emitters: [{emitter: sparks, event: birth, count: 4}]
  - {<<: *hit, name: hit2, position: [45, -50], start: 0.2}
  - {<<: *hit, name: hit3, position: [165, 35], start: 0.32}

  - name: sparks
    life: [0.1, 0.25]
    speed: [90, 220]
    gravity: [0, -300]
    size: [2, 3.5]
    size_over_life: [1, 0.3]
    billboard: velocity
    stretch: 0.04
    color_over_life: [white, "#6060ff"]
    texture: builtin:disc
