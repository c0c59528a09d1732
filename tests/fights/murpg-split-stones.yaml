# Close Combat may split its stones among targets.
ruleset: murpg
fighters:
  - {name: Slab, side: b, agility: 1, durability: 4, count: 2}
  - {name: Veil, side: a, agility: 3, durability: 4, close_combat: 6}
script:
  - gm: start
  - Slab 1: end
  - Slab 2: end
  - Veil: strike Slab 1, Slab 2 stones=6
