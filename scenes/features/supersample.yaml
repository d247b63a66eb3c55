# A tilted box and small sparks, with stepped edges and, in the variant, smooth ones.
dimensions: 2
size: [48, 48]
golden: {frames: [0]}
variants: {smooth: {post.supersample: 4}}
lights: [{type: ambient}]
objects: [{size: 24, orientation: 17, color: teal}]
emitters:
  - bursts: [{count: 12}]
    shape: {type: circle, radius: 21, shell: true, even: true}
    speed: 0
    size: 2
