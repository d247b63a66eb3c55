# A simulated torch that loops: thin tongues of flame over a blue base.
size: [192, 384]
loop: true
duration: 1.6
camera: {projection: orthographic, position: [0, 1.25, 9], target: [0, 1.25, 0], height: 3.2}
golden: {size: [48, 96], resolution: 32}

volumes:
  - name: flame
    resolution: 64
    upres: 2
    warm_up: 1
    sources:
      - shape: {type: sphere, radius: 0.25, scale: [1, 0.7, 1]}
        fuel: 0.9
        heat: 0.4
        velocity: [0, 1, 0]
        noise: {amount: 0.5, size: 0.12, evolution: 2}
    burn: {rate: 3, heat: 3.3, smoke: 0, expansion: 0.1}
    buoyancy: 7
    cooling: 6
    vorticity: 1
    shredding: 0.15
    turbulence: {strength: 4, size: 0.16, evolution: 2}
    bound: {radius: 2.8, softness: 0.25}
    fire: {density: 3, intensity: 1.7, blue: 0.14}
