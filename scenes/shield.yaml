# A dome of energy with a bright rim, down which ripples run to the ground.
size: [320, 256]
duration: 2
loop: true
camera: {position: [0, 1.9, 5], target: [0, 0.45, 0], fov: 32}
post: {supersample: 2, bloom: {intensity: 0.2, threshold: 0.7, radius: 12}}
golden: {size: [100, 80]}

emitters:
  # One particle that lives for exactly one loop is always there.
  - &dome
    name: shell
    bursts: [{count: 1}]
    life: 2
    speed: 0
    size: 2.7
    mesh: builtin:dome
    billboard: plane
    color: "#0858e0"
    fresnel: {power: 1.6, opacity: 0.8, brightness: 1}
  - <<: *dome
    name: veins
    size: 2.71
    texture: builtin:noise
    gradient_map: {0.38: "#1060f000", 0.5: "#40c0ffe0", 0.62: "#1060f000"}
    scroll: [0, 0.5]
    color: white
    fresnel: {power: 1, opacity: 0.75}
  - <<: *dome
    name: ripples
    bursts: [{count: 1, interval: 0.5}]
    life: 1
    size: 2.74
    two_sided: true
    texture: builtin:beam           # a band, which slides from the top to the ground in one life
    gradient_map: {0.93: "#20a0ff00", 1: "#50e0ff"}
    scroll: [0, -1]
    color: white
    alpha_over_life: [0, 0.8, 0.8, 0]
    fresnel: {power: 1, opacity: 0.6}

  - name: ground
    orientation: [-90, 0, 0]
    rate: 2
    life: 1
    speed: 0
    size: 3.2
    size_over_life: [1, 1.22]
    billboard: plane
    texture: builtin:ring
    color_over_life: {0: "#a0f0ff00", 0.12: "#70d8ff", 1: "#1880f000"}
