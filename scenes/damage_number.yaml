# A damage number that pops up and fades. `--param amount=250` bakes another.
size: [192, 192]
dimensions: 2
duration: 0.8
params: {amount: 128}
golden: {size: [96, 96], frames: "3,12"}

emitters:
  - name: sparks
    position: [0, -20]
    bursts: [{count: 16}]
    life: [0.25, 0.45]
    speed: [260, 420]
    drag: 6
    size: 9
    size_over_life: [1, 0]
    billboard: velocity
    stretch: 0.08
    texture: builtin:spark
    color: "#ffb030"

  - name: number
    position: [0, -20]
    bursts: [{count: 1}]
    life: 0.8
    velocity: [0, 170]
    drag: 3
    size: 46
    size_over_life: {keys: {0: 0.4, 0.12: 1.45, 0.3: 1}, interpolation: ease_out}
    rotation: 10
    rotation_over_life: {0: 1, 0.3: 0}
    color_over_life: {0.1: white, 0.35: "#ffd040"}
    alpha_over_life: {0.65: 1, 1: 0}
    texture: {text: $amount, outline: 0.09, outline_color: "#601000"}
