# One effect placed three times: as it is, tilted and smaller, and late with another colour.
size: [96, 64]
camera: {position: [0, 1.2, 4], target: [0, 0.8, 0], fov: 32}
golden: {frames: [24]}
objects: [{type: plane, size: 6, color: gray}]
effects:
  - {name: plain, file: _torch.yaml, position: [-1.1, 0, 0]}
  - {name: tilted, file: _torch.yaml, orientation: -20, scale: 0.7}
  - name: late
    file: _torch.yaml
    position: [1.1, 0, 0]
    start: 0.5
    set: {emitters.fire.color: "#2070ff", lights.glow.color: "#4080ff"}
