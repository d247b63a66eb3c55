# Top: a point's burst, a sphere, an even shell. Bottom: a cone's jet, a tilted torus, a mesh (a cone).
size: [96, 64]
camera: {height: 64}
golden: {frames: [12]}
emitters:
  - &still
    name: sphere
    position: [0, 16, 0]
    bursts: [{count: 200}]
    speed: 0
    size: 2.5
    shape: {type: sphere, radius: 12}
  - {<<: *still, name: point, position: [-32, 16, 0], shape: point, speed: 30, color: cyan}
  - <<: *still
    name: shell
    position: [32, 16, 0]
    bursts: [{count: 50}]
    shape: {type: sphere, radius: 12, shell: true, even: true}
    color: gold
  - <<: *still
    name: cone
    position: [-32, -28, 0]
    shape: {type: cone, radius: 2, angle: 25}
    speed: [0, 60]
    color: orange
  - <<: *still
    name: torus
    position: [0, -16, 0]
    orientation: [55, 0, 0]
    shape: {type: torus, radius: 11, thickness: 4}
    color: lime
  - <<: *still
    name: mesh
    position: [32, -16, 0]
    shape: {type: mesh, mesh: builtin:cone, scale: 24}
    color: violet
