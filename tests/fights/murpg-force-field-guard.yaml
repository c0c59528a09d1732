# Force Field 7 can put its stones in defense.
ruleset: murpg
fighters:
  - {name: Slab, side: b, agility: 1, durability: 4}
  - {name: Veil, side: a, agility: 3, durability: 4, powers: [Force Field 7], actions: {acrobatics: 5}}
script:
  - gm: start
  - Slab: end
  - Veil: guard with=Force Field stones=5
