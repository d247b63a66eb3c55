# Only the bright dot (right) passes the threshold and glows, into the exported alpha too.
dimensions: 2
size: [64, 48]
golden: {frames: [0]}
post: {bloom: {intensity: 0.5, threshold: 0.8, radius: 10}}
emitters:
  - &dot
    name: dim
    position: [-18, 0]
    bursts: [{count: 1}]
    speed: 0
    size: 10
    texture: builtin:disc
    color: "#c06020"
  - {<<: *dot, name: bright, position: [12, 0], intensity: 3}
