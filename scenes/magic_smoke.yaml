# Simulated magic: two glowing wisps wind upward, and leave violet smoke that carries motes.
size: [320, 384]
duration: 3
camera: {position: [0, 2.1, 8], target: [0, 1.5, 0], fov: 23}
post: {bloom: {intensity: 0.35, threshold: 0.8, radius: 18}}
golden: {size: [80, 96], resolution: 36}

lights:
  - {type: directional, direction: [0.6, -0.7, -0.4], color: "#ffd0f0", intensity: 1.4}
  - {type: directional, direction: [-0.8, 0.3, 0.2], color: "#30e0ff", intensity: 2}
  - {type: ambient, color: "#9080ff", intensity: 0.2}

volumes:
  - name: spell
    position: [0, 1.5, 0]
    size: [2.4, 3.2, 2.4]
    resolution: 100
    sources:
      - {emitter: wisps, smoke: 1.2, heat: 1.1, radius: 0.085, inherit_velocity: 0.2}
    forces: [{type: vortex, strength: 0.8, radius: 1}]
    buoyancy: 0.6
    cooling: 2.2
    dissipation: 1.3
    vorticity: 2
    turbulence: {strength: 2, size: 0.12}
    detail: 0.9
    density: {keys: {2.1: 30, 2.95: 0}}
    color: "#9468d0"
    bounce: 0.15
    rim: 0.5
    fire:
      gradient: {0.12: "#c020ff00", 0.35: "#d030ffc0", 0.65: "#3090ff", 1: "#b0ffff"}
      intensity: 1.2
      opacity: 1
      peak: 1.1
      sheets: 0.6
      soot: 0
      glow: 1
    edge_fade: 0.08

emitters:
  - name: wisps
    position: [0, 0.3, 0]
    orientation: [90, 0, 0]
    shape: {type: ring, radius: 0.6, even: true}
    bursts: [{count: 2}]
    life: 1.7
    speed: 0
    forces:
      - {type: drift, direction: [0, 1.25, 0]}
      - {type: orbit, strength: -330, radius_over_life: [0.65, 0.6, 0.45, 0.1]}
    size: 0.4
    alpha_over_life: {0: 0, 0.06: 1, 0.92: 1, 1: 0}
    texture: builtin:flare
    color: "#a0f0ff"
    blend: additive

  - name: motes
    position: [0, 1.2, 0]
    shape: {type: sphere, radius: 0.75, scale: [1, 1.3, 1]}
    start: 0.4
    duration: 1.5
    rate: 40
    life: [0.6, 1]
    speed: 0
    forces: [{type: gas}]
    size: [0.04, 0.09]
    size_over_life: [0, 1, 0]
    texture: builtin:star
    color: {choose: ["#70e0ff", "#ff90f0"]}
    intensity: 1.5
