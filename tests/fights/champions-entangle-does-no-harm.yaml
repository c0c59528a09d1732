# A power named Entangle binds; it is not a blast.
ruleset: champions
fighters:
  - {name: Webline, side: heroes, dex: 29, powers: [{name: Entangle, dice: 5d6}]}
  - {name: Bystander, side: villains}
script:
  - gm: start
  - Webline: attack Bystander with=Entangle | attack=3,3,3 damage=6,6,6,5,5
  - expect: {fighters: {Bystander: {body: 10}}}
