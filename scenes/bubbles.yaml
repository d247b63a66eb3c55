# Soap bubbles that wobble upward and pop in a ring of droplets.
size: [320, 320]
duration: 3
loop: true
dimensions: 2
golden: {size: [96, 96]}

emitters:
  - name: bubbles
    position: [0, -135]
    rate: 8
    life: [1.6, 3]
    shape: {type: line, size: 150}
    direction: 90
    spread: 20
    speed: [60, 120]
    drag: 0.9
    gravity: [0, 65]
    forces: [{type: turbulence, strength: 45, size: 180}]
    size: [20, 62]
    size_over_life: {keys: {0: 0, 0.15: 1}, interpolation: ease_out}
    width_over_life: {keys: [1, 0.9, 1.06, 0.95, 1.03, 1], interpolation: smooth}
    height_over_life: {keys: [1, 1.1, 0.94, 1.05, 0.97, 1], interpolation: smooth}
    color: {choose: ["#60c8ff", "#90a8ff", "#e090ff", "#60e8e0"]}
    gradient_map: {0.7: "#d0e0f0", 1: white}
    texture: builtin:bubble
    sub_emitters: [{emitter: pop, event: death, count: 10, inherit_color: true}]

  - name: pop
    life: [0.2, 0.3]
    shape: {type: circle, radius: 17, shell: true, even: true, places: 10}
    speed: [70, 110]
    drag: 5
    size: 6
    size_over_life: [1, 0.3]
    billboard: velocity
    stretch: 0.06
    texture: builtin:droplet
