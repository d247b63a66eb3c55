# From the left: a cone's volume in changing hues, a hollow disc, and listed points that repeat.
dimensions: 2
size: [120, 40]
golden: {frames: [20]}
emitters:
  - &dots
    name: cone
    position: [-40, -16]
    bursts: [{count: 300}]
    shape: {type: cone, radius: 2, angle: 25, length: 32}
    life: 2
    speed: 0
    size: 2
    texture: builtin:disc
    color: red
    hue: [0, 120]
  - {<<: *dots, name: hollow, position: [0, 0], shape: {type: circle, radius: 17, hollow: 0.6}, hue: 200}
  - name: points
    position: [40, 0]
    bursts: [{count: 3}]
    repeat: 0.25
    life: 2
    shape: {type: points, even: true, points: [[0, 3], [-3, -2], [3, -2]], colors: [gold, cyan, lime]}
    speed: 0
    forces: [{type: radial_drift, strength: 20}]
    size: 4
    texture: builtin:disc
