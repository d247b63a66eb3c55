# A simulated campfire that loops: flames lick round the logs, light them, and carry embers up.
size: [320, 384]
loop: true
camera: {position: [0, 1.55, 4.2], target: [0, 0.85, 0], fov: 30}
post: {supersample: 2, bloom: {intensity: 0.2, threshold: 1, radius: 16}}
golden: {size: [80, 96], resolution: 36}

lights:
  - {type: directional, direction: [0.3, -1, -0.8], color: "#a0b0e0", intensity: 0.6}

objects:
  - &log
    type: cylinder
    position: [0.24, 0.14, 0.16]
    orientation: [72, 235, 0]
    size: [0.13, 0.72, 0.13]
    texture: builtin:ground
    texture_repeat: [2, 0.2]
    color: "#90684c"
  - {<<: *log, position: [-0.22, 0.14, 0.19], orientation: [72, 130, 0]}
  - {<<: *log, position: [-0.27, 0.14, -0.1], orientation: [72, 70, 0]}
  - {<<: *log, position: [0.22, 0.14, -0.2], orientation: [72, 310, 0]}
  - {type: cylinder, size: [1.3, 0.04, 1.3], texture: builtin:ground, color: "#585050"}

volumes:
  - name: fire
    position: [0, 1, 0]
    size: [1.2, 2, 1.2]
    resolution: 96
    floor: true
    warm_up: 1
    sources:
      - shape: {type: sphere, radius: 0.3, scale: [1, 0.4, 1]}
        position: [0, -0.86, 0]
        fuel: 0.6
        heat: 0.5
        noise: {amount: 0.8, size: 0.09, evolution: 1.5}
    burn: {rate: 4, heat: 2.7, smoke: 0.03, expansion: 0.2}
    buoyancy: 5
    cooling: 4
    dissipation: 1.2
    vorticity: 3.5
    shredding: 0.5
    turbulence: {strength: 4.5, size: 0.11, evolution: 2}
    detail: 0.8
    density: 10
    fire: {density: 4.5, intensity: 1.6, temperature: 2100, light: 1.6}
    edge_fade: 0.12

emitters:
  - name: embers
    position: [0, 0.3, 0]
    rate: 16
    life: [0.7, 1.1]
    shape: {type: sphere, radius: 0.22}
    speed: [0.2, 0.6]
    forces: [{type: gas, drag: 5, strength: [0.6, 0.9]}, {type: turbulence, strength: 3, size: 0.6}]
    size: [0.018, 0.03]
    billboard: velocity
    stretch: 0.025
    texture: builtin:spark
    color_over_life: {0: "#ffe080", 0.6: "#ff7010", 1: "#e0300000"}
    intensity: 1.6
