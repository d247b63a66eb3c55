# A falling particle's children: at its birth (cyan), along its path (its own colour), where it hits
# the floor (lime), and at its death (gold, with some of its velocity).
dimensions: 2
size: [64, 64]
golden: {frames: [28]}
objects: [{type: plane, position: [0, -22], size: 200, visible: false}]
emitters:
  - name: parent
    position: [-22, 20]
    bursts: [{count: 1}]
    life: 0.8
    velocity: [50, -20]
    gravity: [0, -300]
    collision: {bounce: 0.9}
    color: tomato
    sub_emitters:
      - {emitter: born, event: birth, count: 8}
      - {emitter: wake, event: path, rate: 40, inherit_color: true}
      - {emitter: hit, event: collision, count: 8}
      - {emitter: dead, event: death, count: 8, inherit_velocity: 0.3}
  - {name: wake, speed: 0, size: 3}
  - &ring
    name: born
    shape: {type: circle, radius: 6, shell: true, even: true, places: 8}
    speed: 0
    size: 4
    color: cyan
  - {<<: *ring, name: hit, color: lime}
  - {<<: *ring, name: dead, color: gold}
