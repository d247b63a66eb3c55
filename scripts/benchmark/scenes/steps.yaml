# 200,000 live particles with gravity, drag and deaths at all ages. Nothing is drawn.
size: [16, 16]
fps: 1
duration: 21
prewarm: auto
emitters:
  - name: cloud
    rate: 200000
    life: [0.5, 1.5]
    speed: [1, 4]
    gravity: [0, -9.8, 0]
    drag: 0.5
    visible: false
