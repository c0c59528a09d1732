# Webs, minds and force fields. Every die is given, so the fight always plays the same way.
ruleset: mm2e
title: Low tide at the customs house
options: {auto_end: true}

fighters:
  - name: Bobbin
    side: heroes
    at: [0, 0]
    attack: 10
    defense: 10
    toughness: 5
    reflex: 11
    feats: [Evasion, Taunt, Uncanny Dodge]
    skills: {Bluff: 12}
    powers: [Snare 8, Leaping 2]
  - name: Vigil
    side: heroes
    at: [0, 10]
    defense: 6
    toughness: 10
    will: 11
    skills: {Concentration: 9}
    powers: [Force Field 8, "Mental Blast 8 (AP: Healing 8)"]
  - name: Bollard
    side: smugglers
    at: [40, 0]
    strength: 30
    attack: 6
    defense: 4
    toughness: 12
    impervious: 10
    will: 2
    powers: [Growth 4]
  - name: Flare
    side: smugglers
    at: [40, 30]
    defense: 6
    toughness: 4
    will: 4
    powers: ["Device 4 (Mortar, Blast 7 (Burst Area), Easy to Lose)"]

script:
  - gm: start | initiative@Bobbin=18 initiative@Vigil=12 initiative@Flare=15 initiative@Bollard=3
  - Bobbin: attack Bollard with=Snare | attack=9 reflex=12
  - expect: {fighters: {Bollard: {conditions: [flat-footed, ensnared]}}}
  # Bobbin evades it all. Vigil is dazed, and loses hold of the Force Field.
  - Flare: area at=[0, 5] with=Mortar | reflex@Bobbin=10 reflex@Vigil=4 toughness=6 concentration=7
  - expect: {fighters: {Vigil: {toughness: 2}}}
  - Bollard: break-free | snare=5
  - Bobbin: demoralize Flare | bluff=11 sense_motive=9
  - Flare: total-defense
  - Vigil: activate with=Force Field
  # Impervious Toughness is no help to the mind.
  - Vigil: attack Bollard with=Mental Blast | will=5
  - expect: {fighters: {Bollard: {conditions: [unconscious]}}}
  - gm: finish
