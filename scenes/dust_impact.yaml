# A simulated impact: a ring of dust rolls outward, and thrown stones pull spikes from it.
size: [448, 288]
duration: 2.2
camera: {position: [0, 2.6, 8], target: [0, 0.6, 0], fov: 19}
golden: {size: [112, 72], resolution: 44, frames: "5,16,36"}

lights:
  - {type: directional, direction: [0.85, -0.45, 0.15], color: "#fff2e0", intensity: 2.3}
  - {type: ambient, color: "#c0d0f0", intensity: 0.3}

volumes:
  - name: dust
    position: [0, 1, 0]
    size: [4.2, 2, 4.2]
    resolution: 128
    floor: true
    sources:
      - shape: {type: sphere, radius: 0.4, scale: [1, 0.3, 1]}
        position: [0, -0.97, 0]
        duration: 0.08
        smoke: 1
        expansion: 14
        noise: {amount: 0.7, size: 0.1}
      - {emitter: skirt, smoke: 0.9, inherit_velocity: 0.6}
      - {emitter: stones, smoke: 0.9, radius: 0.05, inherit_velocity: 0.3, duration: 0.35}
    weight: 0.15
    dissipation: 1.2
    vorticity: 8
    disturbance: 1.5
    detail: 1.2
    wisps: 0.5
    density: {keys: {0.9: 50, 2.15: 0}, interpolation: ease_out}
    color: "#a88c6c"
    bounce: 0.1
    edge_fade: 0.08

emitters:
  # Unseen, these only push the dust along the ground.
  - name: skirt
    visible: false
    position: [0, 0.11, 0]
    orientation: [90, 0, 0]
    shape: {type: ring, radius: 0.25, even: true}
    bursts: [{count: 30}]
    life: [0.2, 0.35]
    speed: [3.5, 6]
    drag: 4
    size: [0.14, 0.28]

  - name: stones
    position: [0, 0.05, 0]
    shape: {type: cone, radius: 0.2, angle: 38}
    bursts: [{count: 22}]
    life: [0.6, 0.85]
    speed: [3.5, 6]
    drag: 1.6
    gravity: [0, -9, 0]
    mesh: builtin:box
    size: [0.025, 0.06]
    size_over_life: [1, 1, 1, 0]
    rotation: [0, 360]
    spin: [-600, 600]
    color: "#786450"
    lit: true
