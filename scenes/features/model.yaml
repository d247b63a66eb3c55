# A skinned glTF character in mid-stride, with an emitter on the joint of its torch.
size: [64, 64]
camera: {position: [2.6, 1.4, 2.6], target: [0, 1.1, 0], fov: 40}
golden: {frames: [8, 22]}
lights: [{type: ambient, intensity: 0.3}, {type: directional, direction: [-1, -1, -0.3]}]
objects: [{name: walker, type: model, file: ../../assets/walker.glb, animation: walk}]
emitters:
  - parent: walker
    joint: torch
    rate: 40
    life: 0.4
    speed: 0
    gravity: [0, 5, 0]
    size_over_life: [1, 0.3]
    color: "#ff7020"
    blend: additive
