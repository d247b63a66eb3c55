# Both jets start now, but the right one's particles are born up to a second old.
size: [64, 64]
dimensions: 2
duration: 1
background: black
golden: {frames: [6]}
x-jet: &jet
  rate: 200
  life: 1.2
  velocity: [0, 44]
  size: 6
  shape: {type: line, size: 14}
  color_over_life: [gold, crimson]
emitters:
  - {<<: *jet, name: young, position: [-14, -26]}
  - {<<: *jet, name: aged, position: [14, -26], start_age: [0, 1]}
