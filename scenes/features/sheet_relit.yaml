# A cloud that shadows itself, with a glow behind it, in each pass that an engine relights it with.
size: [32, 32]
duration: 1
time_curve: {0: 0, 0.67: 0.3, 1: 1}
camera: {height: 4}
golden: {frames: [0]}
sheet:
  grid: [3, 1]
  pass: [color, six_way, emissive, depth]
  channels: [{name: sides, r: six_way_positive.r, b: six_way_negative.r, a: color.a}]
lights:
  - {type: directional, direction: [1, -1, -0.3], intensity: 2}
emitters:
  - {name: glow, bursts: [{count: 1}], life: 2, speed: 0, size: 3.6, color: "#ff6010", blend: additive}
  - name: cloud
    bursts: [{count: 60}]
    shape: {type: sphere, radius: 0.8}
    life: 2
    speed: 1
    size: 1
    lit: true
    self_shadow: 1
