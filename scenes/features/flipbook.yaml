# Each row ages to the right. From the top: once over life, cycling, a random still frame, a curve
# that runs backwards, and a cross-fade between three frames.
dimensions: 2
size: [80, 80]
golden: {frames: [29]}
emitters:
  - &row
    name: once
    position: [-43, 32]
    rate: 5
    direction: 0
    speed: 75
    size: 15
    texture: ../../assets/coin.png
    flipbook: {columns: 4, rows: 3}
  - <<: *row
    name: cycling
    position: [-43, 16]
    flipbook: {columns: 4, rows: 3, frame_time: 0.045}
  - <<: *row
    name: still
    position: [-43, 0]
    flipbook: {columns: 4, rows: 3, frame_time: 0, start_frame: [0, 11]}
  - <<: *row
    name: curve
    position: [-43, -16]
    flipbook: {columns: 4, rows: 3, frame_over_life: [4, 0]}
  - <<: *row
    name: crossfade
    position: [-43, -32]
    flipbook: {columns: 4, rows: 3, frames: 4, frame_time: 0.3, crossfade: true}
