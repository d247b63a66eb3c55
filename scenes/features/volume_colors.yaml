# Red and blue smoke meet and mix, with no box, and pale as they age.
size: [128, 72]
duration: 1.2
background: "#202428"
camera: {position: [0, 0.35, 4], target: [0, 0.35, 0], fov: 30}
golden: {frames: [12, 33]}
volumes:
  - resolution: 32
    upres: 2
    color_over_age: {0: white, 0.8: white, 1.2: "#ffffff40"}
    sources:
      - {shape: {type: sphere, radius: 0.2}, position: [-1.1, 0, 0], smoke: 1, velocity: [3, 1, 0], color: "#e03030"}
      - {shape: {type: sphere, radius: 0.2}, position: [1.1, 0, 0], smoke: 1, velocity: [-3, 1, 0], color: "#3050e0"}
