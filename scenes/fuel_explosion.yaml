# A hero fuel explosion that fills its sheet, with every pass that an engine relights it by.
size: [256, 256]
duration: 3
time_curve: {0: 0, 0.5: 0.3, 1: 1}
color_space: linear
alpha: premultiplied
camera: {projection: orthographic, position: [0, 0.2, 9], target: [0, 0.2, 0], height: 4.2}
sheet: {grid: [8, 8], pass: [color, six_way, emissive, motion]}
golden: {size: [64, 64], resolution: 24, frames: "14,36,60"}

volumes:
  - name: blast
    resolution: 48
    upres: 2
    sources:
      - shape: {type: sphere, radius: 0.36}
        duration: 0.15
        fuel: 1.2
        heat: 2
        noise: {amount: 0.6, size: 0.2}
      - {emitter: lobes, duration: 0.2, fuel: 1.2, heat: 1, inherit_velocity: 0.4}
    burn: {rate: 6, smoke: 1.2, expansion: 1.7}
    buoyancy: 0.5
    cooling: 0.7
    drag: 1.8
    vorticity: 5
    turbulence: {strength: 6, size: 0.2}
    disturbance: 2
    dissipation: 0.8
    bound: {radius: 2.05, position: [0, 0.15, 0], softness: 0.12}
    detail: 1
    wisps: 0.9
    density: {keys: {1.4: 34, 2.85: 0}, interpolation: ease_out}
    color: "#4a4644"
    fire: {soot: 1, intensity: {keys: {1.6: 1, 2.1: 0}}}

emitters:
  # Unseen, these throw the fuel out in lobes.
  - name: lobes
    visible: false
    shape: {type: sphere, radius: 0.1, even: true}
    bursts: [{count: 18}]
    life: [0.12, 0.2]
    speed: [2, 4.5]
    drag: 4
    size: [0.18, 0.34]
