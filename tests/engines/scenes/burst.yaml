# Starts blank, grows off centre and ends blank: every frame is trimmed differently.
size: [64, 48]
duration: 0.4
dimensions: 2
camera: {position: [0, 8, 5], target: [0, 8, 0]}
emitters:
  - bursts: [{time: 0.05, count: 12}]
    life: 0.3
    direction: 60
    spread: 50
    speed: [20, 70]
    size: 12
    color: "#ff8020"
    blend: additive
