# A flame solved in a plane, in pixels, that parts round an obstacle and takes a gradient's colours.
size: [96, 96]
dimensions: 2
duration: 1.5
golden: {frames: [20, 40]}
objects:
  - {type: sphere, position: [3, -4], size: 18, emissive: "#606878"}
volumes:
  - resolution: 64
    sources: [{shape: {type: circle, radius: 8}, position: [0, -32], fuel: 0.4, heat: 1}]
    cooling: 2
    fire: {gradient: {0.1: "#0020a000", 0.4: "#1070ff", 1: "#d0ffff"}, opacity: 1}
