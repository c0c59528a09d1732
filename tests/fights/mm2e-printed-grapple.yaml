# docs/rules/mm2e.md: printed bonuses win over derived ones.
ruleset: mm2e
fighters:
  - mm2e-printed-grapple.txt
  - {name: Post, side: villains}
script:
  - gm: start | initiative@Wren=20 initiative@Post=1
  - expect: {fighters: {Wren: {grapple: 13}}}
