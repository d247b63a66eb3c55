# Two cannons fire confetti and streamers, which tumble and flutter down.
size: [320, 320]
duration: 3.5
camera: {height: 6, target: [0, 3, 0]}
post: {supersample: 2}
golden: {size: [96, 96]}

lights:
  - {type: ambient, intensity: 0.5}
  - {type: directional, direction: [0.3, -0.5, -1], intensity: 0.7}

emitters:
  - &paper
    name: left_paper
    position: [-2.6, 0.2, 0]
    bursts: [{count: 90}, {time: 0.12, count: 40}]
    life: [2.6, 3.3]
    direction: 68
    spread: 19
    speed: [6, 21]
    drag: [2.6, 3.4]
    gravity: [0, -3.6, 0]
    forces: [{type: turbulence, strength: 2.5, size: 2}]
    mesh: builtin:quad              # a mesh turns about a random axis, and so it tumbles
    lit: true
    size: [0.11, 0.16]
    aspect: [1, 1.9]
    size_over_life: {0.9: 1, 1: 0}
    rotation: [0, 360]
    spin: [300, 800]
    color: &party {choose: ["#ff3860", "#ffc820", "#20d080", "#28a8ff", "#b050ff", "#ff8020"]}
  - {<<: *paper, name: right_paper, position: [2.6, 0.2, 0], direction: 112}

  - &streamers
    name: left_streamers
    position: [-2.6, 0.2, 0]
    bursts: [{count: 6}]
    life: [2.2, 2.8]
    direction: 66
    spread: 16
    speed: [11, 17]
    drag: 2.4
    gravity: [0, -3.6, 0]
    forces: [{type: turbulence, strength: 12, size: 0.9, evolution: 1}]
    size: 0.06
    alpha_over_life: {0.85: 1, 1: 0}
    color: *party
    trail: {duration: 0.6, texture: builtin:square, width_over_length: [1, 1, 0.3], head: false}
  - {<<: *streamers, name: right_streamers, position: [2.6, 0.2, 0], direction: 114}
