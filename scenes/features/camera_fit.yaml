# A burst far outside the default view is found and framed.
dimensions: 2
size: [64, 64]
golden: {frames: [14]}
duration: 0.5
camera: {fit: true, margin: 0.05}
emitters:
  - position: [500, 300]
    bursts: [{count: 10}]
    shape: {type: circle, even: true}
    speed: 400
    size: 90
    texture: builtin:disc
    color: gold
