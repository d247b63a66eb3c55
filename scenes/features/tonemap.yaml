# Ever brighter dots clip to white; the variants roll them off, or lower the exposure.
dimensions: 2
size: [64, 16]
golden: {frames: [29]}
color_space: linear
variants:
  reinhard: {post.tonemap: reinhard}
  aces: {post.tonemap: aces}
  exposure: {post.exposure: 0.1}
emitters:
  - position: [-34, 0]
    rate: 5
    direction: 0
    speed: 60
    size: 13
    color: "#ff8040"
    intensity_over_life: [0, 1, 6, 30]
    blend: additive
