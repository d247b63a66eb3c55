# A loop with ordinary alpha, and another frame rate than burst.yaml.
size: [64, 48]
fps: 24
duration: 0.5
loop: true
dimensions: 2
camera: {position: [0, 8, 5], target: [0, 8, 0]}
emitters:
  - rate: 8
    life: 0.5
    direction: 150
    speed: 40
    size: 14
    color: "#40a0ff"
