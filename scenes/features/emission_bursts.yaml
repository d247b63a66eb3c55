# A burst that repeats three times makes three rings, around a later single burst.
dimensions: 2
size: [64, 64]
golden: {frames: [24]}
emitters:
  - name: repeated
    bursts: [{count: 16, interval: 0.2, cycles: 3}]
    shape: {type: circle, even: true}
    speed: 35
    size: 5
  - name: single
    bursts: [{time: 0.6, count: 5}]
    shape: {type: circle, even: true}
    speed: 30
    size: 5
    color: gold
