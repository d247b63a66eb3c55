# A part that effects.yaml places: an emitter, the light it gives and the post it stands on.
lights:
  - {name: glow, position: [0, 0.9, 0.3], color: "#ff9040", intensity: 0.6}
objects:
  - {type: cylinder, position: [0, 0.3, 0], size: [0.15, 0.6, 0.15]}
emitters:
  - name: fire
    position: [0, 0.7, 0]
    rate: 25
    direction: 90
    spread: 15
    size: 0.4
    size_over_life: [1, 0]
    color: "#ff7020"
    blend: additive
