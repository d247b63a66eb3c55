# Top: circle, its outline, a circle filled by radius. Bottom: ring, an even arc, an ellipse.
dimensions: 2
size: [96, 64]
golden: {frames: [0]}
emitters:
  - &still
    name: circle
    position: [-32, 16]
    bursts: [{count: 150}]
    speed: 0
    size: 3
    shape: {type: circle, radius: 12}
  - <<: *still
    name: shell
    position: [0, 16]
    shape: {type: circle, radius: 12, shell: true}
    color: cyan
  - <<: *still
    name: by_radius
    position: [32, 16]
    shape: {type: circle, radius: 12, fill: radius}
    color: gold
  - <<: *still
    name: ring
    position: [-32, -16]
    shape: {type: ring, radius: 10, thickness: 5}
    color: orange
  - <<: *still
    name: arc
    position: [0, -16]
    shape: {type: circle, radius: 12, shell: true, arc: 180, arc_start: 45, even: true, places: 8}
    color: lime
  - <<: *still
    name: ellipse
    position: [32, -16]
    shape: {type: circle, radius: 12, scale: [1, 0.4, 1], offset: [0, -6]}
    color: violet
