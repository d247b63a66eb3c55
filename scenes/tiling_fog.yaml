# Banks of fog that repeat in both directions and in time, to scroll over a level.
size: [256, 256]
duration: 4
fps: 15
loop: true
dimensions: 2
tile: xy
golden: {size: [64, 64]}

forces:
  - {type: turbulence, strength: 9, size: 128, evolution: 0.25}

emitters:
  - &bank
    name: banks
    rate: 7
    life: [5, 7]
    shape: {type: box, size: 256}
    velocity: {horizontal: [10, 18], vertical: [-1, 1]}
    drag: 0.1
    size: [130, 210]
    aspect: 0.55
    rotation: [-12, 12]
    spin: [-3, 3]
    color: {min: "#8898b048", max: "#c8d4e460"}
    alpha_over_life: {keys: [0, 1, 0], interpolation: ease_in_out}
    texture: builtin:smoke
  - <<: *bank
    name: wisps
    rate: 9
    velocity: {horizontal: [22, 34], vertical: [-2, 2]}
    size: [80, 150]
    aspect: 0.25
    color: "#e4ecf848"
