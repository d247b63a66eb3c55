# Every primitive under ambient, directional and flickering point light; one is textured, one glows.
size: [96, 64]
camera: {position: [0, 2.2, 4.5], target: [0, 0.4, 0], fov: 35}
golden: {frames: [10]}
lights:
  - {name: sky, type: ambient, color: "#8090ff", intensity: 0.08}
  - {name: sun, type: directional, direction: [1, -1, -0.5], intensity: 0.35}
  - name: lamp
    position: [0.8, 1, 1.2]
    color: [1, 0.4, 0.1]
    intensity: 1.5
    range: 4
    flicker: 0.4
objects:
  - {name: floor, type: plane, size: [4.4, 3], color: gray}
  - name: box
    type: box
    position: [-1.3, 0.5, 0]
    orientation: [0, 25, 0]
    texture: builtin:bricks
  - {name: ball, type: sphere, position: [0.1, 0.5, 0]}
  - name: post
    type: cylinder
    position: [1.3, 0.6, 0]
    size: [0.6, 1.2, 0.6]
    color: "#404040"
    emissive: "#00a060"
