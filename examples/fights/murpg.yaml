# No dice: a sealed tie, a bounced shield, a wrecked gun, a thrown truck, a reversed hold, a force field and a net.
ruleset: murpg
title: The night shift at Pier Nine
players:
  alice: [Buckler]
  bob: [Zephyr]
  cara: [Heron]
fighters:
  - name: Buckler
    side: heroes
    intelligence: 3
    strength: 4
    agility: 4
    speed: 3
    durability: 4
    close_combat: 4
    ranged_combat: 5
    toughness: 1
    specialties: [Discus]
    weapons: [{name: Discus, bonus: 3, thrown: true, material: adamantium}]
    powers: [{name: Force Field, rank: 3, options: [shared]}]
  - {name: Zephyr, side: heroes, intelligence: 3, strength: 2, agility: 4, speed: 8, durability: 3, order_by: speed,
     close_combat: 2, close_combat_bonus: speed, reflexive_dodge: 2}
  - {name: Heron, side: heroes, intelligence: 4, strength: 3, agility: 6, speed: 3, durability: 4,
     close_combat: 3, close_combat_bonus: agility, specialties: [judo], reflexive_dodge: 1, powers: [Net 4]}
  - {name: Capstan, side: villains, hidden: true, intelligence: 2, strength: 8, agility: 2, speed: 2, durability: 6,
     close_combat: 2, toughness: 2, specialties: [thrown objects]}
  - name: Tallyman
    side: villains
    intelligence: 6
    strength: 2
    agility: 2
    speed: 2
    durability: 3
    energy_from: intelligence
    close_combat: 1
    ranged_combat: 5
    armor: 1
    weapons: [{name: Rail Pistol, bonus: 3, ranged: true, armor_penetration: true, material: steel}]
  - {name: Brine, side: villains, unseen: true, agility: 3, durability: 2,
     powers: [Flight 3, {name: Mastery of Water, rank: 5, options: [blast, area]}]}
script:
  - gm: start

  # Page 1. The villains are equally slow, so each announces without hearing the other.
  - Capstan: throw Buckler object=a truck weight=4 hardness=5 size=4 range=2
  - Tallyman: shoot Zephyr stones=5
  - Buckler: shoot Tallyman, Capstan with=Discus stones=3 defense=2 return=true
  - Heron: breather
  # Zephyr leads the gunman by 6, which is enough to act before the shot.
  - Zephyr: break Tallyman object=Rail Pistol stones=7
  - Zephyr: end
  - expect:
      round: 2
      fighters: {Tallyman: {health: 1, wrecked: [Rail Pistol]}, Buckler: {health: 1}, Capstan: {health: 5}}

  # Page 2. Zephyr fells Tallyman first, so Heron turns her blow on Capstan, for 2 stones.
  - Capstan: grapple Heron stones=6
  - Tallyman: guard stones=1
  - refuse: "Buckler: shoot Capstan stones=4"   # with one white stone left, he holds only 3 energy
  - Buckler: breather
  - Heron: strike Tallyman stones=5
  - Zephyr: strike Tallyman stones=3
  - gm: pass
  - Heron: change Capstan
  - expect: {round: 3, fighters: {Tallyman: {conditions: [stunned]}, Heron: {held_by: [Capstan]}}}

  # Page 3. Heron's judo is worth a free stone against a brawler, and the GM adds another.
  - Capstan: grapple Heron stones=6
  - Buckler: shoot Capstan stones=1
  - Heron: escape stones=6
  - Zephyr: breather
  - gm: modifier Heron for=description reason="she runs up the crane and over his head"
  - expect: {round: 4, fighters: {Heron: {holding: [Capstan]}, Capstan: {health: 3}}}

  # Page 4. Capstan has too little left to get out.
  - Capstan: escape stones=2
  - Buckler: end
  - Heron: grapple Capstan stones=5
  - Zephyr: strike Capstan stones=6
  - Zephyr: end
  - expect: {fighters: {Capstan: {health: 0, conditions: [stunned]}}}

  # Page 5. Brine rises from the harbor. Three stones in the field are 6 of defense for each whom it covers.
  - gm: enter Brine
  - Brine: fly
  - Brine: shoot Buckler, Heron with=Mastery of Water stones=5
  - Buckler: guard Heron with=Force Field stones=3
  - Heron: snare Brine stones=4
  - Zephyr: breather
  - Zephyr: end
  - expect: {round: 6, fighters: {Buckler: {health: 1}, Brine: {conditions: [snared]}}}

  # Page 6. In the net he cannot fly, so Zephyr can get at him.
  - refuse: "Brine: fly"
  - Brine: tear stones=2
  - Buckler: end
  - Heron: end
  - Zephyr: strike Brine stones=4
  - Zephyr: end
  - expect: {fighters: {Brine: {health: 0}}}
  - gm: finish
