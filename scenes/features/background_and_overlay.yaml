# An image behind the particles and a fading, moving logo over them. Bloom touches neither.
dimensions: 2
size: [64, 64]
golden: {frames: [15]}
background: {color: navy, image: builtin:sigil}
post: {bloom: 0.5}
overlays:
  - image: ../../assets/logo.png
    size: [48, 24]
    position: {keys: {0: [0, 20], 1: [16, 20]}}
    opacity: {keys: {0: 1, 1: 0.8}}
emitters:
  - bursts: [{count: 8}]
    shape: {type: circle, even: true}
    speed: 36
    size: 14
    color: "#20a0ff"
    intensity: 2
    blend: additive
