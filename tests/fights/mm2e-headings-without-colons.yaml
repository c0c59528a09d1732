# Headings with no colon.
ruleset: mm2e
fighters:
  - mm2e-headings-without-colons.txt
  - {name: Post, side: villains}
script:
  - gm: start | initiative@Wren=20 initiative@Post=1
  - expect: {fighters: {Wren: {attack: 6, defense: 4}}}
  - Wren: attack Post with=Blast
