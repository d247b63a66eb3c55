# A simulated jet of burning fuel that splashes on a wall and lights it.
size: [448, 320]
duration: 2.4
camera: {position: [-4.2, 2, 5], target: [-0.4, 1.42, 0], fov: 31}
post: {supersample: 2, bloom: {intensity: 0.22, threshold: 1, radius: 18}}
golden: {size: [112, 80], resolution: 48, frames: "8,24,50"}

lights:
  - {type: directional, direction: [0.5, -0.8, -0.5], color: "#c0c8e0", intensity: 0.9}
  - {type: ambient, color: "#a0b0d0", intensity: 0.2}

objects:
  - {name: wall, type: box, position: [0.9, 0.95, 0], size: [0.2, 1.9, 2], texture: builtin:bricks, texture_repeat: [1.5, 1.5], color: "#b0a8a4"}
  - {name: nozzle, type: cylinder, position: [-2.1, 0.8, 0], orientation: -90, size: [0.1, 0.5, 0.1], color: "#585c64"}

volumes:
  - name: jet
    position: [-0.35, 1.45, 0]
    size: [3.3, 2.9, 2.6]
    resolution: 104
    floor: true
    obstacles: [wall]
    sources:
      - shape: {type: sphere, radius: 0.085, scale: [2, 1, 1]}
        position: [-1.37, -0.65, 0]
        duration: 1.2
        fuel: 2.2
        heat: 0.7
        velocity: [15, -0.6, 0]
        noise: {amount: 0.2, size: 0.08, evolution: 8}
    burn: {rate: 2.6, heat: 3.8, smoke: 1, expansion: 1}
    buoyancy: 3
    cooling: 2.6
    vorticity: 5
    dissipation: 1
    turbulence: {strength: 8, size: 0.09, evolution: 3}
    detail: 0.9
    density: {keys: {1.7: 22, 2.35: 0}}
    color: "#504c4a"
    fire: {density: 7, temperature: 2000, intensity: {keys: {1.5: 1.5, 2.2: 0}}, light: 1.2}
    edge_fade: 0.1
