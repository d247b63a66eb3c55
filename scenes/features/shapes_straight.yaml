# Top: box, its outline, an even line. Bottom: a path, a closed path, separate segments.
dimensions: 2
size: [96, 64]
golden: {frames: [0]}
emitters:
  - &still
    name: box
    position: [-32, 16]
    bursts: [{count: 150}]
    speed: 0
    size: 3
    shape: {type: box, size: [24, 16]}
  - <<: *still
    name: shell
    position: [0, 16]
    shape: {type: box, size: [24, 16], shell: true}
    color: cyan
  - <<: *still
    name: line
    position: [32, 16]
    shape: {type: line, size: [22, 12], even: true, places: 6}
    color: gold
  - <<: *still
    name: path
    position: [-32, -16]
    shape: {type: path, points: &corners [[-11, -9], [-6, 9], [6, 9], [11, -9]]}
    color: orange
  - <<: *still
    name: closed
    position: [0, -16]
    shape: {type: path, points: *corners, closed: true}
    color: lime
  - <<: *still
    name: segments
    position: [32, -16]
    shape: {type: path, points: *corners, segments: true}
    color: violet
