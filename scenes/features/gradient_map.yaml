# A plain cloud (left), and the same texture mapped to the colours of fire (right).
dimensions: 2
size: [96, 48]
golden: {frames: [0]}
emitters:
  - &cloud
    name: plain
    position: [-24, 0]
    bursts: [{count: 1}]
    speed: 0
    size: 46
    texture: builtin:smoke
  - {<<: *cloud, name: mapped, position: [24, 0], gradient_map: [navy, red, yellow, white]}
