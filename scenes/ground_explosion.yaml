# A simulated ground explosion: a fireball rolls up into soot, and debris draws trails of smoke.
size: [384, 384]
duration: 2.6
camera: {position: [0, 2.2, 9], target: [0, 1.95, 0], fov: 28}
post: {bloom: {intensity: 0.25, threshold: 1, radius: 20}}
golden: {size: [96, 96], resolution: 40, frames: "6,18,42"}

volumes:
  - name: blast
    position: [0, 2.2, 0]
    size: [4.4, 4.4, 2.8]
    resolution: 120
    floor: true
    sources:
      - shape: {type: sphere, radius: 0.24}
        position: [0, -2, 0]
        duration: 0.14
        fuel: 1
        heat: 1
        velocity: [0, 3.5, 0]
        noise: {amount: 0.3, size: 0.16}
      # The dust that the blast throws along the ground.
      - shape: {type: sphere, radius: 0.7, scale: [1, 0.12, 1]}
        position: [0, -2.17, 0]
        duration: 0.1
        smoke: 0.8
        expansion: 22
        noise: {amount: 0.8, size: 0.14}
      - {emitter: debris, smoke: 1.5, heat: 0.75, radius: 0.045, inherit_velocity: 0.1}
    burn: {expansion: 2.2}
    buoyancy: 2.9
    vorticity: 6
    cooling: 0.75
    dissipation: 0.9
    turbulence: {strength: 7, size: 0.09}
    detail: 0.9
    density: {keys: {1.6: 34, 2.55: 0}, interpolation: ease_out}
    color: "#58524e"
    fire: {soot: 1}
    edge_fade: 0.08

emitters:
  - name: debris
    position: [0, 0.3, 0]
    shape: {type: circle, radius: 0.2, arc: 116, arc_start: 32, even: true}
    bursts: [{count: 9}]
    life: [0.6, 0.9]
    spread: 12
    speed: [7.5, 11.5]
    drag: 4.6
    gravity: [0, -5, 0]
    size: [0.05, 0.09]
    texture: builtin:spark
    color_over_life: {0: "#fff0c0", 0.6: "#ff8020", 1: "#c0300000"}
    intensity: 2

  - name: sparks
    position: [0, 0.3, 0]
    bursts: [{count: 70}]
    life: [0.4, 1.2]
    direction: [0, 1, 0]
    spread: 80
    speed: [4, 9]
    drag: 4
    gravity: [0, -2, 0]
    size: [0.02, 0.04]
    billboard: velocity
    stretch: 0.025
    texture: builtin:spark
    color_over_life: {0: "#fff0c0", 0.5: "#ff9020", 1: "#d0300000"}
    intensity: 2
