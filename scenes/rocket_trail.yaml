# A rocket trails simulated fire and smoke along its whole flight. The gas needs no box.
size: [512, 256]
duration: 2.6
camera: {projection: orthographic, position: [0, 0.2, 9], target: [0, 0.2, 0], height: 4.2}
golden: {size: [128, 64], resolution: 24, frames: "20,44"}

lights:
  - {type: directional, direction: [0.5, -0.8, -0.4], color: "#fff4e4", intensity: 1.1}
  - {type: ambient, color: "#c0d0f0", intensity: 0.4}

objects:
  - name: rocket
    type: cylinder
    size: [0.13, 0.55, 0.13]
    color: "#c8ccd0"
    orientation: along_path
    position: {keys: {0: [-3.4, -1.4, 0], 0.7: [-0.6, 0.55, 0], 1.5: [5.4, 0.9, 0]}, interpolation: smooth}
  - {name: nose, parent: rocket, type: sphere, size: [0.13, 0.3, 0.13], position: [0, 0.275, 0], color: "#c03028"}
  - {name: nozzle, parent: rocket, type: sphere, size: 0.18, position: [0, -0.4, 0], visible: false}

volumes:
  - name: trail
    resolution: 48
    upres: 2
    obstacles: []
    sources:
      - {object: nozzle, duration: 1.4, fuel: 1, heat: 2.2, velocity: [0, -4, 0], noise: 0.5}
    burn: {rate: 8, heat: 1.6, smoke: 1.4, expansion: 1.3}
    cooling: 10
    buoyancy: 0.6
    drag: 1.5
    dissipation: 1
    vorticity: 5
    turbulence: {strength: 4, size: 0.14}
    disturbance: 1.5
    detail: 0.8
    density: {keys: {1.5: 26, 2.55: 0}, interpolation: ease_out}
    color: "#d8d8d8"
    fire: {density: 14, intensity: 2.2, temperature: 2100}
