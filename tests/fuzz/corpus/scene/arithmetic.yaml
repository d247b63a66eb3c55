params: {r: 1.5, t: $r / 6}
duration: $t + 1/2
emitters:
  - {rate: round(40 * $r), speed: -$r, position: {keys: {0: [0, 0], $t: [0, "pow($r, 2)"]}}}
