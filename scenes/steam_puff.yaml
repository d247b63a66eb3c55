# Simulated steam that loops: a vent lets out a puff each second, which rolls up and thins away.
size: [256, 384]
loop: true
duration: 2
camera: {projection: orthographic, position: [0, 1.15, 9], target: [0, 1.15, 0], height: 3}
golden: {size: [64, 96], resolution: 24}

volumes:
  - name: steam
    resolution: 56
    upres: 2
    warm_up: 2
    sources:
      - shape: {type: sphere, radius: 0.17}
        smoke: 1
        heat: 0.25
        velocity: {keys: {0: [0, 0.8, 0], 0.1: [0, 5, 0], 0.35: [0, 0.8, 0], 1: [0, 0.8, 0], 1.1: [0, 4.5, 0], 1.35: [0, 0.8, 0]}}
        noise: {amount: 0.4, size: 0.1}
    buoyancy: 4
    drag: 0.5
    dissipation: 1.7
    vorticity: 4
    turbulence: {strength: 4, size: 0.14}
    disturbance: 1.5
    bound: {radius: 1.6, position: [0, 1.05, 0], softness: 0.2}
    detail: 0.8
    density: 26
    color: white
    bounce: 0.4
    fire: 0
