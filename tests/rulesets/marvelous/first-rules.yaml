# Under the first rules, Martial Arts B adds nothing, and one who is knocked out keeps the -2 of a dodge.
ruleset: marvelous
fighters:
  - {name: Ada, side: a, fighting: 6, agility: 6, strength: 6, endurance: 6, intuition: 15, talents: [Martial Arts B]}
  - {name: Bo, side: b, fighting: 6, agility: 6, strength: 6, endurance: 6, intuition: 0}
script:
  - gm: start
  - Bo: dodge
  - Ada: punch Bo | attack=9
  - gm: set Bo +unconscious reason=gas
  - expect: {fighters: {Bo: {health: 24, conditions: [dodging, unconscious]}}}
