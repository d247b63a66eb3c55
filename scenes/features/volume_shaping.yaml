# From the left: fire that creeps along a fuse, a shredded flame, and a ragged puff within its bound.
size: [160, 64]
duration: 0.8
background: "#202428"
camera: {height: 2}
golden: {frames: [8, 20]}
volumes:
  - name: fuse
    position: [-1.6, -0.6, 0]
    resolution: 48
    burn: {ignition: 0.4, expansion: 0.1}
    sources:
      - {shape: {type: line, size: [1.4, 0, 0]}, radius: 0.09, fuel: 0.8, duration: 0.05}
      - {shape: {type: sphere, radius: 0.12}, position: [-0.7, 0, 0], heat: 1, duration: 0.1}
  - name: flame
    position: [0.1, -0.7, 0]
    resolution: 48
    shredding: 1.5
    burn: {smoke: 0}
    sources: [{shape: {type: sphere, radius: 0.2}, fuel: 0.5, heat: 1}]
  - name: puff
    position: [1.6, 0, 0]
    resolution: 48
    disturbance: 3
    drag: 3
    bound: 0.75
    color: tan
    sources: [{shape: {type: sphere, radius: 0.25}, smoke: 1, expansion: 30, duration: 0.15}]
