# Two coloured smokes roll into each other, and mix as they rise.
size: [448, 288]
duration: 3
camera: {position: [0, 1.6, 9], target: [0, 1.25, 0], fov: 19}
golden: {size: [112, 72], resolution: 24, frames: "24,60"}

volumes:
  - name: grenades
    position: [0, 1.5, 0]
    floor: true
    resolution: 48
    upres: 2
    sources:
      - &grenade
        shape: {type: sphere, radius: 0.16}
        position: [-1.5, -1.3, 0.1]
        duration: 1.7
        smoke: 1
        heat: 0.3
        velocity: [4.5, 1.8, 0]
        noise: {amount: 0.4, size: 0.1, evolution: 3}
        color: "#e8b020"
      - {<<: *grenade, position: [1.5, -1.3, -0.1], velocity: [-4.5, 1.8, 0], color: "#c02890"}
    buoyancy: 2
    cooling: 0.6
    dissipation: 0.7
    vorticity: 4
    turbulence: {strength: 4, size: 0.15}
    disturbance: 1
    detail: 0.7
    density: {keys: {1.9: 40, 2.95: 0}, interpolation: ease_out}
    fire: 0
