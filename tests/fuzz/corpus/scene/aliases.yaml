emitters:
  - &a {name: a, rate: 9, texture: "builtin:soft"}
  - <<: *a
    name: >-
      b
