# Each mesh particle plays the model's clip from its own birth.
size: [96, 64]
duration: 2
camera: {position: [0, 1.2, 6], target: [0, 0.9, 0], fov: 30}
lights: [{type: ambient, intensity: 0.5}, {type: directional}]
golden: {frames: [46]}
emitters:
  - {rate: 1.6, life: 3, position: [-1.7, 0, 0], velocity: [2, 0, 0], size: 1, billboard: upright,
     rotation: 90, mesh: ../../assets/walker.glb, animation: walk, lit: true}
