# A Blast inside a named Device is an attack: 14 + 6 hits, and a save of 18 against DC 21 bruises.
ruleset: mm2e
fighters:
  - mm2e-device.txt
  - {name: Post, side: villains}
script:
  - gm: start | initiative@Wren=20 initiative@Post=1
  - Wren: attack Post with=Arc Pistol | attack=14 toughness=18
  - expect: {fighters: {Post: {bruises: 1}}}
