# Three emitters move right and emit upwards. Particles stay behind (top), inherit half of the
# motion (middle), or are carried along in local space (bottom).
dimensions: 2
size: [64, 64]
golden: {frames: [24]}
emitters:
  - &mover
    name: world
    position: {keys: {0: [-28, 12], 1: [34, 12]}}
    rate: 15
    direction: 90
    speed: 20
    size: 4
  - <<: *mover
    name: inherited
    position: {keys: {0: [-28, -8], 1: [34, -8]}}
    inherit_velocity: 0.5
    color: cyan
  - <<: *mover
    name: local
    position: {keys: {0: [-28, -28], 1: [34, -28]}}
    space: local
    color: gold
