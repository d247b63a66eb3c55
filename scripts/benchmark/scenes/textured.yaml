# fill.yaml, with a sprite that must be sampled.
size: [1024, 1024]
fps: 30
duration: 1
prewarm: 1
background: black
color_space: srgb
camera: {projection: orthographic, height: 1024, position: [0, 0, 10], target: [0, 0, 0]}
emitters:
  - name: cloud
    rate: 2000
    life: 1
    shape: {type: circle, radius: 0}
    speed: [102.4, 409.6]
    size: 64
    rotation: [0, 360]
    texture: puff.png
    color_over_life: [[1, 0.6, 0.2, 0.5], [1, 0.1, 0, 0]]
    blend: additive
