# Particles are born on an image's opaque pixels, and take their colour.
dimensions: 2
size: [96, 48]
golden: {frames: [0]}
emitters:
  - bursts: [{count: 2500}]
    speed: 0
    size: 2.5
    shape: {type: image, image: ../../assets/logo.png, size: 90}
