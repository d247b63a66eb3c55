# A ball of smoke with a beam through it, and dots behind it, within it and before it, left to right.
size: [96, 96]
duration: 0.1
background: "#303848"
camera: {position: [0, 0, 5], target: [0, 0, 0], fov: 30}
golden: {frames: [0]}
lights:
  - {position: [-2, 2, 1], color: "#ffd8a0", intensity: 12}
  - {type: ambient, color: "#8090c0", intensity: 0.3}
objects:
  - {type: box, position: [0, -0.4, 0], orientation: [0, -45, 0], size: [2.8, 0.2, 0.2]}
volumes:
  - size: 2.6
    resolution: 32
    sources: [{shape: {type: sphere, radius: 1}, smoke: 1}]
    density: 1.6
    color: white
    detail: 1
emitters:
  - shape: {type: line, size: [1.2, 0, 2.2], even: true}
    position: [0, 0.2, 0]
    bursts: [{count: 5}]
    speed: 0
    size: 0.25
    texture: builtin:square
    color: "#20e060"
