# The brazier of fire.yaml, placed six times among pillars that hide it and throw its shadows.
size: [640, 360]
duration: 2
loop: true
background: "#07060a"
camera: {position: [0.9, 1.9, 8.2], target: [0.1, 1.5, 0], fov: 40}
post: {bloom: {intensity: 0.12, threshold: 0.7, radius: 28}, supersample: 2}
golden: {size: [128, 72]}

lights:
  - {type: ambient, color: "#8090c0", intensity: 0.13}

objects:
  - {type: plane, size: 32, texture: builtin:bricks, texture_repeat: [14, 14], color: "#788890"}
  - type: box
    position: [0, 4, -8]
    size: [32, 8, 0.5]
    texture: builtin:bricks
    texture_repeat: [12, 3]
    color: "#889ca8"
  - &pillar
    type: cylinder
    position: [-1.75, 3.5, 2.2]
    size: [0.8, 7, 0.8]
    texture: builtin:bricks
    texture_repeat: [2, 4]
    color: "#889ca8"
  - {<<: *pillar, position: [2.35, 3.5, 2.2]}
  - {<<: *pillar, position: [-1.75, 3.5, -1.4]}
  - {<<: *pillar, position: [2.35, 3.5, -1.4]}
  - {<<: *pillar, position: [-1.75, 3.5, -5]}
  - {<<: *pillar, position: [2.35, 3.5, -5]}
  - &base {type: box, position: [-1.75, 0.15, 2.2], size: [1, 0.3, 1], texture: builtin:ground, color: "#889ca8"}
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
    position: [-2.45, 0, 3.2]
    set:
      objects.floor.visible: false
      lights.night.intensity: 0
      lights.firelight.shadows: true
      lights.firelight.shadow_softness: 0.1
      lights.firelight.intensity: 6.5
      emitters.smoke.cast_shadows: false
  - {<<: *brazier, name: near_right, position: [3.35, 0, 0.3]}
  - {<<: *brazier, name: far_left, position: [-1.8, 0, -3.2]}
  - {<<: *brazier, name: far_right, position: [2.15, 0, -3.2]}
  - {<<: *brazier, name: aisle, position: [-4.3, 0, -1.6]}
  - {<<: *brazier, name: altar, position: [0.3, 0, -6.3], scale: 1.4}
