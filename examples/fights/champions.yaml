ruleset: champions
title: Ambush on the drawbridge
players: {alice: [Tempest], bob: [Heron]}

fighters:
  - name: Tempest
    side: heroes
    at: [0, 6]
    dex: 23
    con: 20
    pd: 8
    ed: 12
    armor_pd: 3
    spd: 4
    flight: 10
    levels: 1
    powers:
      - name: Storm
        reserve: 50
        slots:
          - {name: Lightning, dice: 10d6, defense: ed}
          - {name: Glare, effect: flash, dice: 6d6}
          - {name: Rime, effect: entangle, dice: 5d6, def: 2}
  - {name: Heron, side: heroes, at: [0, 0], str: 20, dex: 20, con: 18, pd: 10, spd: 4, martial_arts: true}
  - {name: Ramrod, side: villains, at: [15, 0], str: 25, dex: 26, con: 20, pd: 12, spd: 4, running: 15}
  - name: Trigger
    side: villains
    at: [9, 6]
    dex: 23
    con: 13
    ed: 5
    powers: [{name: Carbine, dice: 2½d6, killing: true, charges: 8, focus: oaf}]
  # The players never see Granite's numbers.
  - {name: Granite, side: villains, hidden: true, at: [3, 0], str: 40, dex: 11, con: 23, pd: 14, ed: 12, spd: 3,
     body: 12}

script:
  - gm: start

  # Heron aborts to a Martial Throw, and Ramrod's 15" of velocity count against him.
  - Ramrod: move-through Heron
  - Heron: martial-throw Ramrod to=0,-1 | attack=5,5,4 damage=6,5,5,5,4,4,4
  - expect: {fighters: {Ramrod: {stun: 12, at: [0, -1], conditions: [prone, stunned]}}}

  # Equal DEX acts at the same moment, so Trigger still gets her shot off.
  - Tempest: attack Trigger with=Lightning wall=2 | attack=2,3,4 damage=stun:35,body:10 knockback=4,3 impact=5,4,2
  - expect: {turn: Trigger, fighters: {Trigger: {conditions: [unconscious]}}}
  - Trigger: attack Tempest | attack=1,3,4 damage=2,3,3 stun_multiplier=4 knockback=4,4,2
  - expect: {fighters: {Tempest: {stun: 15, body: 6}}}

  # A Haymaker lands at the end of the next segment, after the free Recovery. Heron aborts again.
  - Granite: move Heron
  - Granite: haymaker Heron
  - Heron: martial-block | block=4,4,5

  # Granite is wide open until his next phase.
  - expect: {round: 2, segment: 3, turn: Tempest, fighters: {Granite: {current_dcv: -1}}}
  - Tempest: attack Granite with=Lightning | attack=5,5,6 damage=stun:33,body:9 knockback=5,6
  - Granite: grab Heron | block=6,6,4 attack=1,2,2

  # Ramrod is back on his feet, and Tempest holds her phase to see whether Heron needs help.
  - expect: {segment: 6, turn: Ramrod}
  - Ramrod: stand
  - Ramrod: punch Heron | attack=4,4,3 damage=5,4,4,3,2 knockback=3,4
  - Tempest: hold
  - Heron: martial-kick Granite | attack=4,4,4 damage=6,6,5,5,4,4,3,2 knockback=4,4,4
  - Tempest: attack Ramrod with=Lightning dice=9 | attack=2,2,3 damage=stun:36,body:9 knockback=4,5
  - expect: {segment: 8, turn: Granite, fighters: {Ramrod: {conditions: [unconscious]}}}

  - Granite: squeeze Heron | damage=5,4,4,3,3,2,2,1
  - Tempest: attack Granite with=Lightning | attack=3,4,5 damage=stun:41,body:11 knockback=4,4 impact=4,6
  - expect:
      fighters:
        Granite: {conditions: [unconscious]}
        Ramrod: {conditions: [unconscious]}
        Trigger: {conditions: [unconscious]}
  - gm: finish
