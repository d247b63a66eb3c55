# The effect ends with its last particle, and the default golden frames are spread over that time.
dimensions: 2
size: [48, 48]
duration: auto
prewarm: 0.1
emitters:
  - bursts: [{count: 20}]
    life: [0.5, 0.7]
    speed: [15, 35]
    size: 7
    size_over_life: [1, 0.3]
    color: gold
