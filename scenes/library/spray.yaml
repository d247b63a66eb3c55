# The house's sparks, thrown to one side, from a smaller flash. The Makefile bakes it in 8 directions.
include: [_house_style.yaml]

emitters:
  - {name: flash, size: 1.1}
  - {name: sparks, direction: [1, 0, 0], spread: 18}
