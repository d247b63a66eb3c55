# A sun and a bulb throw the shadows of a box, a ball and a sprite; the ground shows only those.
size: [96, 64]
duration: 0.1
camera: {position: [0, 4, 5], target: [0, 0, 0], fov: 40}
golden: {frames: [0]}
lights:
  - {type: directional, direction: [1, -1, 0.3], intensity: 0.7, shadows: true}
  - {position: [0, 2, -1.5], color: orange, intensity: 4, shadows: true, shadow_softness: 0.15}
  - {type: ambient, intensity: 0.15}
objects:
  - {type: plane, size: 20, shadow_catcher: true}
  - {type: box, position: [-2, 0.5, 0], orientation: [0, 20, 0]}
  - {type: sphere, position: [-0.3, 0.4, 0.3], size: 0.8, color: "#60a0ff"}
emitters:
  - {position: [1.2, 0.8, 0], bursts: [{count: 1}], speed: 0, size: 1.3, texture: builtin:smoke, lit: true}
