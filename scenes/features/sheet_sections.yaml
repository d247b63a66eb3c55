# A spell in three parts, with a zoom on every frame: it gathers, holds, and bursts.
size: [32, 32]
fps: 10
duration: auto
camera: {height: 5}
pivot: [0, -1, 0]
sections: [{name: cast}, {name: hold, start: 0.4, loop: true}, {name: end, start: 0.8}]
marks: [{name: burst, time: 0.8}]
golden: {frames: [6, 10]}
sheet: {grid: [4, 1], fit: each_frame, corners: 6}
emitters:
  - {name: core, rate: 40, life: 0.35, speed: 2, size: 0.6, color: "#40a0ff", blend: additive}
  - {name: burst, bursts: [{time: 0.8, count: 30}], life: 0.4, speed: [3, 5], size: 0.4, color: "#ffc060"}
