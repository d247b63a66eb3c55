# A cartoon splash in two dimensions: spouts of water leap up, and fall apart into drops.
size: [320, 256]
duration: 1
fps: 24
dimensions: 2
golden: {size: [100, 80], frames: "5,14"}

objects:
  - {name: ground, type: plane, position: [0, -112], size: 2000, visible: false}

emitters:
  - name: splash
    position: [0, -104]
    shape: {type: cone, radius: 36, angle: 22, fan: true, even: true, places: 5}
    rate: 6000
    duration: 0.22
    life: 0.74
    speed: {keys: {0: 640, 0.22: 110}}
    drag: 1.3
    size: 2.6
    gravity: [0, -720]
    liquid: {type: water, surface_tension: 0.35, toon: {outline: 2}}

  - name: drops
    position: [0, -70]
    shape: {type: cone, radius: 50, angle: 30, fan: true, even: true, places: 6}
    start: 0.04
    bursts: [{count: 110}]
    life: 0.8
    speed: 520
    drag: 2.1
    size: 2.6
    gravity: [0, -720]
    liquid: {type: water, surface_tension: 0.35, toon: {outline: 2}}
