# Soft puffs cut into one blob, in bands, with a matching core and an outline.
dimensions: 2
size: [64, 64]
post: {outline: {width: 2, color: white}}
golden: {frames: [10]}
emitters:
  - &puffs {name: blob, bursts: [{count: 7}], speed: [20, 55], size: 30, color: "#ff6020", cutoff: {alpha: 0.25, bands: 3}}
  - {<<: *puffs, name: core, random_as: blob, size: 9, color: yellow, cutoff: 0.5}
