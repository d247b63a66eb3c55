# Every built-in texture, in the order of the reference.
dimensions: 2
size: [100, 100]
golden: {frames: [10]}
emitters:
  - &cell
    name: soft
    texture: builtin:soft
    position: [-40, 40]
    bursts: [{count: 1}]
    speed: 0
    size: 18
  - {<<: *cell, name: square, texture: builtin:square, position: [-20, 40]}
  - {<<: *cell, name: disc, texture: builtin:disc, position: [0, 40]}
  - {<<: *cell, name: glow, texture: builtin:glow, position: [20, 40]}
  - {<<: *cell, name: spark, texture: builtin:spark, position: [40, 40]}
  - {<<: *cell, name: star, texture: builtin:star, position: [-40, 20]}
  - {<<: *cell, name: flare, texture: builtin:flare, position: [-20, 20]}
  - {<<: *cell, name: ring, texture: builtin:ring, position: [0, 20]}
  - {<<: *cell, name: shockwave, texture: builtin:shockwave, position: [20, 20]}
  - {<<: *cell, name: swirl, texture: builtin:swirl, position: [40, 20]}
  - {<<: *cell, name: sigil, texture: builtin:sigil, position: [-40, 0]}
  - {<<: *cell, name: smoke, texture: builtin:smoke, position: [-20, 0]}
  - {<<: *cell, name: puff, texture: builtin:puff, position: [0, 0]}
  - {<<: *cell, name: flame, texture: builtin:flame, position: [20, 0]}
  - {<<: *cell, name: bolt, texture: builtin:bolt, position: [40, 0]}
  - {<<: *cell, name: droplet, texture: builtin:droplet, position: [-40, -20]}
  - {<<: *cell, name: bubble, texture: builtin:bubble, position: [-20, -20]}
  - {<<: *cell, name: snowflake, texture: builtin:snowflake, position: [0, -20]}
  - {<<: *cell, name: leaf, texture: builtin:leaf, position: [20, -20]}
  - {<<: *cell, name: plus, texture: builtin:plus, position: [40, -20]}
  - {<<: *cell, name: bricks, texture: builtin:bricks, position: [-40, -40]}
  - {<<: *cell, name: ground, texture: builtin:ground, position: [-20, -40]}
  - {<<: *cell, name: beam, texture: builtin:beam, position: [0, -40]}
  - {<<: *cell, name: noise, texture: builtin:noise, position: [20, -40]}
  - {<<: *cell, name: haze, texture: builtin:haze, position: [40, -40]}
