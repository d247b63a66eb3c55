# A simulated muzzle flash: a jet of fire bursts from the left, and leaves a roll of smoke.
size: [384, 192]
duration: 0.8
fps: 40
time_curve: {0: 0, 0.2: 0.05, 0.4: 0.115, 0.5: 0.17, 0.6: 0.25, 0.7: 0.37, 0.8: 0.53, 1: 1}
camera: {projection: orthographic, position: [1.6, 0, 9], target: [1.6, 0, 0], height: 2.2}
pivot: [0, 0, 0]
golden: {size: [96, 48], resolution: 28, frames: "6,14,26"}

volumes:
  - name: flash
    resolution: 64
    upres: 2
    sources:
      - shape: {type: sphere, radius: 0.1, scale: [2.5, 1, 1]}
        position: [0.2, 0, 0]
        duration: 0.06
        fuel: 1.6
        heat: 1.6
        velocity: [48, 0, 0]
        noise: {amount: 0.25, size: 0.08, evolution: 20}
      - {emitter: petals, fuel: 0.6, heat: 1.5, inherit_velocity: 0.5}
    burn: {rate: 30, heat: 3.4, smoke: 0.2, expansion: 1}
    buoyancy: 0.6
    cooling: 16
    drag: 5.5
    dissipation: 1.5
    vorticity: 6
    turbulence: {strength: 3, size: 0.1}
    disturbance: 2.5
    detail: 0.8
    density: {keys: {0.3: 34, 0.72: 0}, interpolation: ease_out}
    color: "#908c88"
    fire: {density: 7, intensity: 1.5, temperature: 2300, soot: 0.4}

emitters:
  # Unseen, these draw the spikes round the muzzle.
  - name: petals
    visible: false
    position: [0.05, 0, 0]
    orientation: [0, 0, -90]
    shape: {type: cone, radius: 0.04, angle: 48, shell: true, even: true}
    bursts: [{count: 7}]
    life: [0.035, 0.05]
    speed: [14, 18]
    size: 0.13
    size_over_life: [1, 0.5]
