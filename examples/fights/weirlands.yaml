ruleset: weirlands
title: The sluice gate
players: {ada: [Tamsin], ben: [Orrin, Wick]}
fighters:
  - name: Tamsin
    side: wardens
    at: [0, 0]
    class: fighter
    hit_dice: 2
    ppot: 3
    papt: 4
    pdur: 3
    mdur: 1
    armor: medium
    shield: light
    weapons: [{name: spear, damage: 1d8}]
    powers: [Brace]
  - name: Orrin
    side: wardens
    at: [-2, 2]
    papt: 2
    pdur: 1
    mpot: 3
    mapt: 5
    mdur: 2
    life: 12
    powers: [Fire, {name: Mire, cost: 2, condition: slowed, defense: mental, maintained: true}]
    techniques: [Lingering Flames]
  - name: Wick
    side: wardens
    at: [-1, -3]
    ppot: 2
    papt: 5
    life: 11
    armor: light
    speed: {land: 7, swim: 4}
    weapons: [{name: bow, damage: 1d8, bow: medium}, {name: knife, damage: 1d4}]
    abilities: [{name: Salve, action: minor, range: 8, heal: 1d4, uses: 1}]
  - name: Gaff
    side: wreckers
    at: [6, 0]
    ppot: 4
    papt: 2
    pdur: 4
    life: 26
    armor: 2
    weapons: [{name: boathook, damage: 2d6}]
  - name: Eel Witch
    side: wreckers
    at: [8, -3]
    hidden: true
    papt: 3
    mpot: 2
    mapt: 4
    mdur: 3
    hit_dice: 2
    life: 17
    speed: {land: 5, swim: 8}
    powers:
      - Water
      - {name: Undertow, cost: 2, condition: dazed, defense: mental, range: 10}
      - {name: Spray, cost: 1, damage: 1d6, area: 2, range: 10}
    techniques: [Tidal Forces]
script:
  - gm: start | initiative@Tamsin=17 initiative@Wick=13 initiative@Orrin=13 initiative@Gaff=9 initiative@"Eel Witch"=4

  # Round 1. Tamsin sets her spear, and Wick waits to see what the witch does.
  - Tamsin: ready action=attack trigger=move by=Gaff
  - Wick: delay
  # The distance costs Orrin a third point, which only a full-round power allows him.
  - Orrin: power Gaff with=Mire full=true | attack=11
  - Gaff: move Tamsin
  - Tamsin: attack Gaff | attack=14 damage=5
  - Gaff: attack Tamsin | attack=17 damage=3,2
  - Eel Witch: power Tamsin with=Undertow | attack=12
  - Wick: resume
  - Wick: attack Eel Witch | attack=10 damage=4
  - Wick: end
  - expect: {round: 2, order: [Orrin, Gaff, Tamsin, Eel Witch, Wick], fighters: {Gaff: {life: 18, conditions: [slowed]}}}

  # Round 2. Tamsin is dazed, so Gaff walks past her unpunished.
  - Orrin: maintain
  - Orrin: power Gaff with=Fire burn=1 | attack=12 damage=4   # the second point makes it burn for 2
  - Gaff: move Orrin
  - Gaff: attack Orrin | attack=13 damage=1,2
  - Gaff: end | save=12   # 14 meets the fire's DC, but does not beat it
  - Eel Witch: power with=Spray at=0,-2 points=3 | damage=2,3,1 save@Tamsin=5 save@Wick=15
  - Eel Witch: interact the sluice lever
  - gm: hazard Wick dc=14 save=pdur condition=prone | save=6
  - Eel Witch: move to=12,-3 medium=water
  - Wick: stand
  - Wick: use Tamsin with=Salve | effect=3
  - Wick: ready action=attack trigger="the witch surfaces"

  # Round 3. Orrin gets clear and lets the mire go; Gaff follows him, and Tamsin gets her opening.
  - Orrin: withdraw to=-5,4
  - Gaff: move Orrin
  - Tamsin: attack Gaff | attack=15 damage=7
  - expect: {turn: Tamsin, fighters: {Gaff: {life: 0, conditions: [out]}}}
  - Tamsin: power with=Brace brace=half
  - Eel Witch: move to=6,-2 medium=water
  - gm: trigger Wick
  - Wick: attack Eel Witch | attack=9 damage=3
  - Eel Witch: power Tamsin with=Water slow=1 push=true | attack=15 damage=1
  - Wick: attack Eel Witch | attack=16 damage=6
  - expect: {fighters: {Eel Witch: {conditions: [out]}, Tamsin: {life: 3}}}
  - gm: finish
