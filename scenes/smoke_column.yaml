# A simulated column of smoke that loops, billowing as it leans in a breeze.
size: [288, 384]
loop: true
duration: 3
camera: {position: [0.1, 2, 9], target: [0.1, 2, 0], fov: 27}
golden: {size: [72, 96], resolution: 36}

volumes:
  - name: smoke
    position: [0.1, 2, 0]
    size: [2.8, 4, 2]
    resolution: 104
    floor: true
    warm_up: 3
    sources:
      - shape: {type: sphere, radius: 0.26, scale: [1, 0.5, 1]}
        position: [-0.25, -1.85, 0]
        smoke: 1
        heat: 1
        velocity: [0, 1.5, 0]
        noise: {amount: 0.45, size: 0.16, evolution: 1}
    forces: [{type: wind, strength: 0.12, drag: 0.3}]
    buoyancy: 2.8
    cooling: 0.25
    dissipation: 1.15
    vorticity: 2
    turbulence: {strength: 3.2, size: 0.15}
    detail: 0.9
    density: 60
    bounce: 0.15
    color: "#66625f"
    fire: 0
    edge_fade: 0.22
