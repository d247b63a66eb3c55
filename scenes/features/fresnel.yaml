# The built-in dome, tube, ring and arc. The first two have a rim, and the tube shows both sides.
size: [128, 40]
camera: {height: 1.5, position: [0, 2, 5], target: [0, 0, 0]}
golden: {frames: [0]}
emitters:
  - &shape {name: dome, position: [-1.8, 0, 0], bursts: [{count: 1}], speed: 0, size: 1, billboard: plane, mesh: builtin:dome, fresnel: 1, color: cyan}
  - {<<: *shape, name: tube, position: [-0.6, 0, 0], mesh: builtin:tube, fresnel: {opacity: 0.6}, two_sided: true}
  - &flat {<<: *shape, name: ring, position: [0.6, 0, 0], mesh: builtin:ring, fresnel: {opacity: 0}, texture: builtin:beam, color: orange}
  - {<<: *flat, name: arc, position: [1.8, 0, 0], mesh: builtin:arc}
