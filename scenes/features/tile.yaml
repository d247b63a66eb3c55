# A glowing particle and its trail leave by one corner, and come in at the others.
dimensions: 2
size: [48, 48]
tile: xy
background: black
post: {bloom: {intensity: 1, threshold: 0.3, radius: 10}}
golden: {frames: [15]}
emitters:
  - {bursts: [{count: 1}], direction: 45, speed: 74, size: 20, color: orange, trail: {duration: 0.5}}
