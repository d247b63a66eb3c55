# A burning plume on 64x96x64 cells, set to be as tall and as wide as the one in ../blender/plume.py.
size: [256, 256]
fps: 24
duration: 2
camera: {height: 3, position: [0, 1.5, 6], target: [0, 1.5, 0]}
lights:
  - {type: directional, direction: [-0.59, -0.64, -0.49], intensity: 1.5}
volumes:
  - name: plume
    position: [0, 1.5, 0]
    size: [2, 3, 2]
    resolution: 96
    sources:
      - {shape: {type: sphere, radius: 0.25}, position: [0, -1.1, 0], fuel: 0.5, smoke: 1, heat: 1}
    burn: {smoke: 0.5, expansion: 0}
    buoyancy: 8
    cooling: 3
    vorticity: 9
    turbulence: 2
    density: 5
    edge_fade: 0.03
