# A small palette with dithering and hard alpha.
dimensions: 2
size: [48, 48]
golden: {frames: [0]}
filter: nearest
post: {palette: ["#fff0c0", "#ffa020", "#c03020", "#402040"], dither: 0.6, hard_alpha: 0.3}
emitters:
  - bursts: [{count: 1}]
    speed: 0
    size: 44
    gradient_map: ["#402040", "#c03020", "#ffa020", "#fff0c0"]
