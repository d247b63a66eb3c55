# The brazier of fire.yaml, placed six times among pillars that hide parts of it.
size: [640, 360]
duration: 2
loop: true
background: "#07060a"
camera: {position: [1.1, 1.7, 7.5], target: [-0.3, 1.6, 0], fov: 40}
post: {bloom: {intensity: 0.35, threshold: 0.7, radius: 20}}
golden: {size: [128, 72]}

lights:
  - {type: ambient, color: "#8090c0", intensity: 0.05}

objects:
  - {type: plane, size: 28, texture: builtin:bricks, texture_repeat: [12, 12], color: "#9098a0"}
  - type: box
    position: [0, 4, -8]
    size: [24, 8, 0.5]
    texture: builtin:bricks
    texture_repeat: [9, 3]
    color: "#a8b0b8"
  - &pillar
    type: cylinder
    position: [-1.75, 3.5, 2.2]
    size: [0.8, 7, 0.8]
    texture: builtin:bricks
    texture_repeat: [2, 4]
    color: "#a8b0b8"
  - {<<: *pillar, position: [2.35, 3.5, 2.2]}
  - {<<: *pillar, position: [-1.75, 3.5, -1.4]}
  - {<<: *pillar, position: [2.35, 3.5, -1.4]}
  - {<<: *pillar, position: [-1.75, 3.5, -5]}
  - {<<: *pillar, position: [2.35, 3.5, -5]}
  - &base {type: box, position: [-1.75, 0.15, 2.2], size: [1, 0.3, 1], texture: builtin:ground}
  - {<<: *base, position: [2.35, 0.15, 2.2]}
  - {<<: *base, position: [-1.75, 0.15, -1.4]}
  - {<<: *base, position: [2.35, 0.15, -1.4]}
  - {<<: *base, position: [-1.75, 0.15, -5]}
  - {<<: *base, position: [2.35, 0.15, -5]}

# Each copy has its own light and its own random numbers. The hall supplies the floor.
effects:
  - &brazier
    name: near_left
    file: fire.yaml
    position: [-2.05, 0, 0.5]
    set: {objects.floor.visible: false, lights.night.intensity: 0}
  - {<<: *brazier, name: near_right, position: [3.3, 0, 0.5]}
  - {<<: *brazier, name: far_left, position: [-3.1, 0, -3.2]}
  - {<<: *brazier, name: far_right, position: [2.05, 0, -3.2]}
  - {<<: *brazier, name: aisle, position: [-6.5, 0, -2.5]}
  - {<<: *brazier, name: altar, position: [0.3, 0, -6.3], scale: 1.4}
