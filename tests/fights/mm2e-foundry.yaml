# Two heroes stop a raid on a foundry. Every die is given, so the fight always plays the same way.
ruleset: mm2e
title: Night shift at the foundry
options: {knockback: true}
players: {ines: [Marten], oskar: [Lodestar]}

fighters:
  - name: Marten
    side: heroes
    at: [0, 0]
    strength: 18
    dexterity: 22
    constitution: 16
    attack: 11
    defense: 11
    toughness: 6
    fortitude: 6
    reflex: 10
    will: 5
    feats: [Grapple Finesse, Grappling Block, Improved Pin, Dodge Focus 3, Defensive Roll 3]
    skills: {Acrobatics: 14}
    powers:
      - {name: Batons, effect: strike, rank: 3, mighty: true, weapon: true}
  - name: Lodestar
    side: heroes
    at: [0, 20]
    dexterity: 14
    constitution: 14
    attack: 8
    defense: 8
    toughness: 9
    fortitude: 5
    reflex: 5
    will: 8
    hero_points: 1
    feats: [Power Attack]
    powers:
      - {name: Pulse, effect: blast, rank: 8}
  - name: Nettle
    side: raiders
    at: [25, 20]
    hidden: true
    dexterity: 18
    attack: 9
    defense: 8
    toughness: 4
    fortitude: 4
    reflex: 8
    will: 4
    powers:
      - {name: Sting, effect: stun, rank: 7}
  - name: Slagheap
    side: raiders
    at: [70, 20]
    size: large
    strength: 30
    constitution: 24
    attack: 7
    defense: 5
    toughness: 10
    impervious: 9
    fortitude: 9
    reflex: 1
    will: 2
    powers: [Super-Strength 2]
  - name: Lookout
    side: raiders
    at: [30, 0]
    minion: true
    attack: 3
    defense: 2
    toughness: 2

script:
  - gm: start | initiative@Marten=15 initiative@Lodestar=14 initiative@Nettle=8 initiative@Slagheap=6 initiative@Lookout=3

  # Round 1. A minion who fails a save by any margin is out.
  - Marten: charge Lookout take_10=true | toughness=16
  - expect: {fighters: {Lookout: {conditions: [unconscious]}}}
  # Rank 8 is below Impervious 9.
  - Lodestar: attack Slagheap with=Pulse | attack=12
  - Nettle: move Marten
  - Nettle: attack Marten with=Sting | attack=14 fortitude=9
  - expect: {fighters: {Marten: {conditions: [dazed]}}}
  - Slagheap: move Lodestar
  - Slagheap: move Lodestar
  # Marten loses her turn in round 2, and then saves again.
  - Slagheap: end | fortitude@Marten=12

  # Round 2. Power Attack counts against Impervious, and a hero point turns a miss into a hit.
  - Lodestar: attack Slagheap with=Pulse power_attack=4 | attack=3
  - Lodestar: reroll | reroll=6 toughness=14
  - expect: {fighters: {Slagheap: {bruises: 1}, Lodestar: {hero_points: 0}}}
  - Nettle: attack Marten with=Sting all_out_attack=2 | attack=6
  - Slagheap: move Lodestar
  - Slagheap: grapple Lodestar | attack=13 grapple@Slagheap=3 grapple@Lodestar=16
  - expect: {fighters: {Lodestar: {conditions: [pinned]}}}

  # Round 3. The pinned may still attack, and a dazed grappler lets go.
  - Marten: block
  - Lodestar: attack Slagheap with=Pulse power_attack=3 | attack=20
  - Lodestar: added effect=dazzle | toughness=11 reflex=5
  - expect: {fighters: {Slagheap: {holding: [], conditions: [dazed, blinded]}}}
  # A block becomes a grapple, and a win by 5 binds.
  - Nettle: attack Marten with=Sting | attack=15 block=16
  - Marten: grapple Nettle | grapple@Marten=11 grapple@Nettle=13
  - expect: {fighters: {Nettle: {conditions: [bound]}}}
  - Nettle: escape | grapple@Nettle=17 grapple@Marten=9
  - Nettle: end | fortitude@Slagheap=1

  # Round 4. A held foe is hit without a roll.
  - Marten: attack Nettle | toughness=4
  - Marten: surge
  - Marten: attack Nettle | toughness=3
  - expect: {fighters: {Nettle: {conditions: [staggered, unconscious]}}}
  - Marten: release Nettle
  - Marten: move Slagheap
  - Lodestar: ready Slagheap with=Pulse power_attack=5
  - Slagheap: attack Lodestar | attack@Slagheap=11
  - Lodestar: fire | attack=17 toughness=4
  - expect: {fighters: {Slagheap: {conditions: [unconscious]}, Marten: {conditions: [fatigued]}}}
  - gm: finish
