# Discs are eaten away as they age to the right: softly (top), and with a glowing rim (bottom).
dimensions: 2
size: [96, 48]
golden: {frames: [29]}
emitters:
  - &row
    name: soft
    position: [-56, 12]
    rate: 4
    direction: 0
    speed: 94
    size: 22
    texture: builtin:disc
    dissolve: {amount_over_life: [0, 0.8], softness: 0.3}
  - <<: *row
    name: rim
    position: [-56, -12]
    color: slategray
    dissolve: {amount_over_life: [0, 0.8], edge: 0.15, edge_color: "#ff6010", edge_intensity: 2}
