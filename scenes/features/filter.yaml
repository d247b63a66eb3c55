# A corner of a much enlarged texture, filtered (left) and in blocks (right).
dimensions: 2
size: [64, 32]
golden: {frames: [0]}
emitters:
  - &coin
    name: linear
    position: [-16, 0]
    bursts: [{count: 1}]
    speed: 0
    size: 32
    texture: ../../assets/coin.png
    flipbook: {columns: 32, rows: 24, frame_time: 0, start_frame: 33}
  - {<<: *coin, name: nearest, position: [16, 0], filter: nearest}
