# Three heroes stop a flood. Every die is given, so it plays the same with or without a seed.
ruleset: marvelous
title: Midnight at the Tide Gate
options: {night: true}   # -1 to every ranged attack
players:
  ada: [Nightjar]
  ben: [Meridian]

# Positions are in areas, of 40 m each.
fighters:
  - name: Nightjar
    side: heroes
    fighting: Amazing
    agility: Incredible
    strength: Good
    endurance: Excellent
    reason: Good
    intuition: Remarkable
    psyche: Excellent
    talents: [Martial Arts A]
    weapons:
      - {name: Ironwood Staff, kind: blunt, durability: Remarkable}
    at: [6, 0]

  - name: Meridian
    side: heroes
    fighting: Good
    agility: Remarkable
    strength: Typical
    endurance: Remarkable
    reason: Remarkable
    intuition: Good
    psyche: Remarkable
    powers:
      - {name: Flight, rank: Typical}
      - {name: Sunlance, kind: energy, rank: Incredible}
    at: [6, 0]

  - name: Skein
    side: heroes
    fighting: Typical
    agility: Remarkable
    strength: Poor
    endurance: Good
    psyche: Incredible
    talents: [Acrobatics]
    powers:
      - {name: Invisibility, rank: Remarkable}
      - {name: Ghost Thread, kind: ensnaring, rank: Incredible}
      - {name: Nightmare, kind: psionic, rank: Good}
    at: [6, 0.5]

  - name: Dredge
    side: villains
    fighting: Remarkable
    agility: Poor
    strength: Incredible
    endurance: Incredible
    reason: Poor
    intuition: Poor
    psyche: Typical
    body_armor: Poor
    size: 2.6   # meters, so +1 to hit him
    at: [3, 0]

  - name: Mister Quill
    side: villains
    hidden: true   # the players see what he does, but never his numbers
    fighting: Typical
    agility: Remarkable
    strength: Typical
    endurance: Good
    reason: Incredible
    intuition: Excellent
    psyche: Good
    weapons:
      - {name: Silver Crossbow, kind: arrow, damage: Excellent}
    at: [6, 1]

script:
  - "gm: note Ten minutes to high tide. Dredge has the sluice wheel half turned, and someone is watching from the roof."
  - gm: start | initiative@Nightjar=6 initiative@Meridian=5 initiative@Dredge=3 initiative@"Mister Quill"=9 initiative@Skein=1

  # Round 1. Nightjar wins a second action, and spends the first on catching a crossbow bolt.
  - Meridian: dodge
  - Nightjar: extra-actions count=1 | extra-actions=11
  - Mister Quill: attack Nightjar with=Silver Crossbow
  - Nightjar: catch | catch=19
  - Nightjar: move Mister Quill
  - Nightjar: attack Mister Quill with=Ironwood Staff | attack=12 slam=10
  - Meridian: attack Dredge with=Sunlance | attack=9
  # Three areas of run-up add 3 to the FEAT and 1 to the damage. A Slam doubles that, and throws her 8 - 2 areas.
  - Dredge: charge Meridian | attack=12 slam=7
  - expect: {fighters: {Meridian: {health: 3, at: [12, 0], conditions: [reeling]}, Dredge: {health: 17}}}
  - Skein: use with=Invisibility
  - Skein: end | initiative@Nightjar=4 initiative@Meridian=4 initiative@Dredge=10 initiative@"Mister Quill"=2 initiative@Skein=1

  # Round 2. Those who were knocked back cannot dodge.
  - refuse: "Meridian: dodge"
  - Dredge: move Nightjar
  - Dredge: punch Nightjar
  - Nightjar: evade karma=3 | evade=11
  - Nightjar: end
  # An action takes half of her 6 areas of flight. At 0 Health, a Threat is mortal only from a bullet or a blade.
  - Meridian: move to=9,0
  - Meridian: attack Mister Quill with=Sunlance | attack=12 kill=12 knockout=6
  - expect: {fighters: {Mister Quill: {health: 0, conditions: [unconscious]}}}
  # Unseen, Skein meets no challenge. Green is a partial hold, as strong as her power.
  - Skein: attack Dredge with=Ghost Thread | attack=9
  - expect: {fighters: {Dredge: {conditions: [ensnared, partial-hold, restrained]}}}
  - Skein: end | initiative@Nightjar=7 initiative@Meridian=8 initiative@Dredge=6 initiative@Skein=1

  # Round 3. The evade is worth +2 now. Dredge's block is armor against the staff, but not against the Sunlance.
  - Nightjar: attack Dredge with=Ironwood Staff | attack=10 slam=14
  - Dredge: block | block=14
  - Meridian: attack Dredge with=Sunlance spare=true | attack=20 kill=4
  - expect: {fighters: {Dredge: {health: 0, conditions: [dying]}, Meridian: {karma: 6}}}
  - Meridian: end
  - Skein: end | initiative@Nightjar=5 initiative@Meridian=3 initiative@Skein=1

  # Round 4. The fight is won, but it is not over while someone is dying.
  - Nightjar: move Dredge
  - Nightjar: aid Dredge | hours=3
  - expect: {round: 4, fighters: {Dredge: {endurance: 7, conditions: [stable, unconscious]}}}
  - "gm: note The wheel grinds back. The tide comes in, and the city sleeps through it."
  - gm: finish
