# A hit from the left: a sheet of blood bursts out, tears into strands, and falls as drops.
size: [384, 320]
duration: 0.6
camera: {height: 1.8, position: [0.85, 0.1, 5], target: [0.85, 0.1, 0]}
golden: {size: [96, 80], frames: "3,10"}

emitters:
  # Particles that start together on a ring, and fly apart, stay joined as a sheet.
  - name: sheet
    orientation: -72
    shape: {type: cone, radius: 0.07, angle: 34, fan: true, shell: true}
    rate: 60000
    duration: 0.11
    life: 0.48
    speed: {keys: {0: 4.2, 0.11: 1.2}}
    drag: 2.2
    size: 0.012
    gravity: [0, -3.5, 0]
    forces: [{type: turbulence, strength: 13, size: 0.3, strength_over_life: [1, 0, 0]}]
    liquid: blood

  - name: jet
    orientation: -66
    shape: {type: cone, radius: 0.035, angle: 9, fan: true}
    rate: 18000
    duration: 0.1
    life: 0.5
    speed: {keys: {0: 6, 0.1: 2}}
    drag: 2.2
    size: 0.012
    gravity: [0, -3.5, 0]
    liquid: blood
