"""The referee's words, and for `explain` each rule in a line and the names of the numbers in a breakdown."""

from collections.abc import Callable, Mapping
from typing import Any

from fightlog.engine import kit
from fightlog.rulesets.marvelous import conditions as c
from fightlog.rulesets.marvelous.events import Outmaneuvered, Rerated
from fightlog.rulesets.marvelous.powers import phrases as of_powers

_RED = "red goes by the bare die"

_RULES = {
    "initiative": "Initiative: 1d10 + Intuition, highest first. A tie goes to Intuition, then to the roster.",
    "dodge": "Dodging: full Fighting and Agility oppose attacks this round, not half; every FEAT is at -2.",
    "extra-actions": "Extra actions: a green Fighting FEAT wins them, all at -1. White leaves one action, at -3.",
    "karma": "Karma: declared before the roll, each point adds 1 to the total. It cannot buy a red.",
    "spare": "Karma: 10 points turn one's own Kill into a Bullseye.",
    "blunt": f"Blunt column: white misses, green is a Hit, yellow a Slam, red a Stun; {_RED}.",
    "edged": f"Edged column: white misses, green is a Hit, yellow a Stun, red a Kill; {_RED}.",
    "shooting": f"Shooting column: white misses, green is a Hit, yellow a Bullseye, red a Kill; {_RED}.",
    "force": f"Force column: white misses, green is a Hit, yellow a Bullseye, red a Stun; {_RED}.",
    "aim": "Aiming: a whole round of it gives +1 to a ranged attack in the next.",
    "damage": "Damage: the damage rank, doubled by a yellow or red result, less the target's best protection.",
    "protection-gate": "Resistance: no check is needed while the undoubled damage is below the target's protection.",
    "strength-gate": "Resistance: fists and blunt weapons slam or stun only with Strength to match the target's "
    "Endurance, or with Martial Arts A.",
    "slam": "Slam? (Endurance): white is a Grand Slam, green 1 area of knock-back, yellow a stagger, red nothing.",
    "stun": "Stun? (Endurance): white is a knock-out, green costs the next round, yellow and red nothing.",
    "kill": "Kill? (Endurance): white is Mortal, green a Threat, yellow and red nothing.",
    "threat": "Threat: it is mortal from a firearm or anything sharp, and nothing otherwise.",
    "knock-back": "Knock-back: 1 area, or the damage rank less 2 on a Grand Slam, and next round no dodge and -2 to "
    "every FEAT. A stagger only parts the two.",
    "knockout": "Knock-out: unconscious at once, and for the next 1d10+1 rounds.",
    "no-health": "No Health: damage that leaves none brings a knock-out and one Kill? check, whatever the armor.",
    "dying": "Dying: unconscious, and 1 Endurance is lost at the end of each later round. None left is death.",
    "aid": "Aid: an action, with no FEAT, stops the loss of Endurance. The patient wakes in 1d10 hours.",
    "impaired": "Impaired: -2 to every FEAT until all Endurance is back, at a rank a week, or a day in medical care.",
    "healing": "Healing: each day restores Endurance in Health; twice that in bed, three times in medical care.",
    "block": "Block (Strength): armor of Strength -6 on white, -4 on green, -2 on yellow and +1 on red, against "
    "blunt, force and grappling attacks, until the next action.",
    "evade": "Evade (Fighting against full Fighting): green, yellow or red makes the attack miss, and gives +1, +2 or "
    "+3 against that foe next round.",
    "catch": "Catch (Agility): white takes a Hit, green misses, yellow is a risky catch, red a safe one.",
    "catch-falling": "Catch (Agility): on white the catcher is struck as by a charge, green misses, on yellow what "
    "is caught may be, and red is safe.",
    "intercept": "Catch: an action held ready serves against the next projectile aimed at an adjacent friend.",
    "grapple": "Grapple (Strength against Fighting or Strength): yellow is a partial hold, red a full one.",
    "hold": "Holds: a partial hold is -2 to actions, and stops one who is no stronger from moving. A full hold "
    "allows only an escape.",
    "escape": "Escape (Strength against Strength): yellow gets free, and red also allows a counter-attack.",
    "movement": "Movement: 1 to 3 areas by Endurance, or a power's speed. An action halves it, as does a sharp turn; "
    "a door costs half an area, and a dive adds one for every 3 floors.",
    "leap": "Leap: as far as the Leap column gives for Strength, or for a Leaping power.",
    "fatigue": "Fatigue: each (Endurance × Endurance) rounds on the move call for a green, then a yellow, then a red "
    "Endurance FEAT, or 1d10, 2d10 or 3d10 rounds of rest. The fourth time, rest is a must.",
    **of_powers.RULES,
}

_TERMS = {
    # Abilities and pools
    **{name: name.title() for name in ("fighting", "agility", "strength", "endurance", "intuition", "health", "karma")},
    **{f"opposing-{name}": f"the foe's {name.title()}" for name in ("fighting", "agility", "strength", "endurance")},
    # Rolls
    "roll": "the die",
    "attack": "the attack",
    "confirm": "a red to be confirmed",
    "extra-actions": "extra actions",
    "slam": "the Slam? check",
    "stun": "the Stun? check",
    "kill": "the Kill? check",
    "knockout": "the knock-out",
    "block": "the block",
    "evade": "the evade",
    "catch": "the catch",
    "escape": "the escape",
    "hours": "hours unconscious",
    "rest": "rounds of rest",
    # Challenges and thresholds
    "typical-challenge": "a Typical challenge",
    "challenge-for-1": "a Remarkable challenge, for 1 extra action",
    "challenge-for-2": "an Amazing challenge, for 2 extra actions",
    "challenge-for-3": "an Unearthly challenge, for 3 extra actions",
    "arrow": "an Incredible challenge, for an arrow",
    "bullet": "a Monstrous challenge, for a bullet",
    "thrower-strength": "the thrower's Strength",
    "blindside": "no challenge, from the blind side",
    "not-dodging": "for not dodging",
    "green-margin": "to reach green",
    "green": "green from",
    "yellow": "yellow from",
    "red-die": "red on a die of at least",
    "confirm-above": "confirmed by a second die above",
    # Shifts
    "declared-karma": "declared before the roll",
    "sparing": "to turn a Kill into a Bullseye",
    "reeling": "reeling from a knock-back",
    "extra-actions-won": "taking extra actions",
    "extra-actions-failed": "failed try for extra actions",
    "in-partial-hold": "in a partial hold",
    "several-foes": "several foes at once",
    "run-up": "full areas of run-up",
    "opening": "opening from last round's evade",
    "weapon-range": "range, in areas",
    "power-range": "range, for a power (2 + areas - rank)",
    "target-speed": "the target's speed",
    "target-size": "the target's size",
    "target-grappled": "the target is held by another",
    "target-in-melee": "the target is in close combat",
    "cluttered": "crowded or cluttered ground",
    "heat-or-cold": "extreme heat or cold",
    "obstacle": "through an obstacle",
    "aimed": "a round of aiming",
    "lured": "the target is luring",
    "baited": "the target tried to catch it",
    "own-projectile": "it is aimed at the catcher",
    # Damage
    "damage-rank": "the damage rank",
    "power-rank": "the rank of the power",
    "blunt-weapon": "a blunt weapon",
    "durability": "the weapon's durability adds nothing past Strength",
    "charge-speed": "speed",
    "falling-object": "the falling object",
    "held-back": "holding back",
    **{f"doubled-by-{name}": f"doubled by a {name.title()}" for name in ("slam", "stun", "kill", "bullseye")},
    "undoubled": "the attack's rank, undoubled",
    "body-armor": "Body Armor",
    "force-field": "Force Field",
    "blocked": "the block",
    "block-column": "the Block column",
    **of_powers.TERMS,
    # Time
    "initiative-total": "initiative",
    "knockout-length": "rounds unconscious",
    "one-more": "by the rule",
    "rounds-dying": "one for each round of dying",
    "rounds-moving": "rounds on the move",
    "longest-sleep": "the longest that it lasts",
    "care-bed": "bed rest",
    "care-medical": "medical care",
    "ranks-regained": "ranks regained in that time",
}


_COLORS = {
    "white": "White[, {total} where {needed} was needed]",
    "green": "Green[, {total} against {needed}]",
    "yellow": "Yellow[, with {total}]",
    "red": "Red",
}

_HIT = "a Hit on {against}."
_BULLSEYE = "a Bullseye on {against}, for double damage!"

# What each check comes to on white, green, yellow and red.
_COLUMNS = {
    "blunt": (
        "the blow misses {against}.",
        _HIT,
        "a Slam! It crashes into {against} for double damage.",
        "a Stun! It catches {against} square, for double damage.",
    ),
    "edged": (
        "the edge misses {against}.",
        _HIT,
        "a Stun! The edge bites deep into {against}.",
        "a Kill! That stroke could be the end of {against}.",
    ),
    "shooting": (
        "the shot goes wide of {against}.",
        _HIT,
        _BULLSEYE,
        "a Kill! That shot could be the end of {against}.",
    ),
    "force": ("it goes wide of {against}.", _HIT, _BULLSEYE, "a Stun! It catches {against} square, for double damage."),
    "grapple": (
        "{by} cannot get a grip.",
        "not enough for a hold, and {against} twists away.",
        "{by} gets a grip.",
        "{by} gets a perfect grip.",
    ),
    "escape": (
        "{by} strains[ against {against}] in vain.",
        "not enough, and the hold[ of {against}] does not give.",
        "{by} breaks free[ of {against}].",
        "{by} breaks free[ and turns the hold on {against}]!",
    ),
    "slam": (
        "a Grand Slam!",
        "{by} cannot stand up to it.",
        "{by} is only staggered.",
        "{by} does not give an inch.",
    ),
    "stun": ("a knock-out!", "{by} sees stars.", "{by} shakes it off.", "{by} does not even blink."),
    "kill": ("the wound is Mortal.", "a Threat to {by}'s life.", "{by} will live.", "{by} will live."),
    "block": ("a clumsy block.", "a fair block.", "a solid block.", "a perfect block."),
    "evade": (
        "{by} cannot shake {against}.",
        "{by} is a step ahead of {against}.",
        "{by} reads {against} like a book.",
        "{by} runs rings around {against}.",
    ),
    "catch": (
        "{by} reaches right into its path.",
        "it slips past {by}'s fingers.",
        "{by} snatches it from the air, though it may not survive the catch.",
        "{by} plucks it cleanly from the air.",
    ),
    "catch-falling": (
        "the whole weight comes down on {by}.",
        "{by} misses the catch.",
        "{by} makes the catch, but roughly.",
        "{by} makes the catch, safe and sound.",
    ),
    "extra-actions": ("{by} overreaches, and is left with one action, at -3.", *["{by} is quick enough."] * 3),
    **of_powers.COLUMNS,
    "fatigue": ("{by} is flagging.", *["{by} digs deep."] * 3),
}

_GAITS = {
    "walking": "moves",
    "running": "sprints",
    "swimming": "swims",
    "climbing": "climbs",
    "flight": "flies",
    "teleportation": "teleports",
    "leaping": "leaps",
}

_ACTIONS = {
    "dodge": "{who} starts dodging.",
    "extra-actions": "{who} pushes for extra actions[: {count} more][: {total} in all].",
    "karma": "{who} makes a standing declaration of Karma[: {options}].",
    "punch": "{who} throws a punch at {targets}.",
    "kick": "{who} aims a kick at {targets}.",
    "attack": "{who} attacks {targets}[ with {with}][, at range {range}].",
    "throw": "{who} makes a throw at {targets}[ with {with}][, at range {range}].",
    "charge": "{who} charges {targets}!",
    "aim": "{who} takes careful aim at {targets}.",
    "grapple": "{who} grabs at {targets}.",
    "squeeze": "{who} tightens the hold on {targets}.",
    "release": "{who} lets go of {targets}.",
    "escape": "{who} struggles to get free[ of {targets}].",
    "block": "{who} braces to block.",
    "evade": "{who} tries to evade[ {targets}].",
    "catch": "{who} goes for the catch[ as {targets} falls at speed {speed}].",
    "intercept": "{who} stands ready to catch whatever is shot or thrown at {targets}.",
    "aid": "{who} kneels beside {targets} and gives first aid.",
    "raise-field": "{who} raises the force field again.",
    "move": "",
    "leap": "",
}

_GAINED: dict[str, str] = {
    c.DODGING: "This round {fighter} is harder to hit, but at -2 to every FEAT.",
    c.BLOCKING: "{fighter} keeps that guard up until the next action.",
    c.EVADING: "The next close attack[ by {by}] on {fighter} will miss.",
    c.INTERCEPTING: "{fighter} is on guard.",
    c.AIMING: "{fighter} will be at +1 for a shot[ in round {round}].",
    c.COUNTERING: "{fighter} may strike back[ at {by}] at once.",
    c.PARTIAL_HOLD: "{fighter} is in a partial hold[ by {by}], and acts at -2.",
    c.FULL_HOLD: "{fighter} is in a full hold[ by {by}], and can only try to escape.",
    c.RESTRAINED: "{fighter} cannot pull away[ from {by}].",
    c.RESTING: "{fighter} must stop and rest[ until the end of round {round}].",
    c.REELING: "{fighter} is left reeling: [in round {round}, ]no dodging and -2 to every FEAT.",
    c.STUNNED: "{fighter} is stunned[, and will lose round {round}].",
    c.UNCONSCIOUS: "{fighter} is out cold[ until the end of round {round}].",
    c.DYING: "{fighter} is dying, and needs aid.",
    c.STABLE: "{fighter} is out of danger.",
    c.IMPAIRED: "{fighter} is impaired: -2 to every FEAT until that Endurance is back.",
    c.DEAD: "{fighter} is dead.",
    c.ENSNARED: "{fighter} is ensnared[ by {by}].",
    c.CONTROLLED: "{fighter} is under control[, and does as {by} says].",
    c.INVISIBLE: "{fighter} fades from sight.",
    c.PHASED: "{fighter} slips out of phase.",
    c.GROWN: "{fighter} grows to full height.",
    c.CORRODING: "It goes on eating at {fighter}.",
    c.MENDED: "",
    c.FIELD_DOWN: "{fighter}'s force field fails.",
}

_LOST: dict[str, str] = {
    **dict.fromkeys(
        [
            c.DODGING,
            c.BLOCKING,
            c.EVADING,
            c.INTERCEPTING,
            c.AIMING,
            c.COUNTERING,
            c.RESTRAINED,
            c.REELING,
            c.DYING,
            c.STABLE,
        ],
        "",
    ),
    c.PARTIAL_HOLD: "{fighter} is out of the partial hold[ by {by}].",
    c.FULL_HOLD: "{fighter} is out of the full hold[ by {by}].",
    c.RESTING: "{fighter} is rested, and can move again.",
    c.UNCONSCIOUS: "{fighter} comes to.",
    c.CONTROLLED: "{fighter} is free of the control.",
    c.INVISIBLE: "{fighter} can be seen again.",
    c.PHASED: "{fighter} is solid again.",
    c.GROWN: "{fighter} shrinks back.",
    c.FIELD_DOWN: "",
}

_HAPPENINGS = {
    "ordered": "The order of play: {order}.",
    "initiative-total": "",
    "initiative-shared": "{fighter} shares {other}'s die.",
    "knockout-length": "",
    **{f"has-{count}-actions": f"{{fighter}} has {count} actions this round, each at -1." for count in (2, 3, 4)},
    "loses-turn": "{fighter} is too stunned to act.",
    "block-armor": "[It is as good as Body Armor {total}.]",
    "evaded": "{other}'s attack finds only air where {fighter} was.",
    "intercepts": "{fighter} lunges in front of {other}.",
    "jolted": "What {fighter} caught takes a jolt[ of rank {total}]; the GM says whether it breaks.",
    "spares": "{fighter} pulls it at the last instant: a Bullseye on {other}, not a Kill.",
    "too-well-protected": "{fighter} is too well protected to suffer worse.",
    "too-sturdy": "{other} lacks the Strength to shake {fighter}.",
    "martial-arts": "{other} lacks the Strength to shake {fighter}, but Martial Arts makes up for it.",
    "staggers": "{fighter} stumbles back out of reach[, to {to}].",
    "knocked-back-one": "{fighter} is knocked back an area[, to {to}].",
    "knocked-back": "{fighter} sails {distance} areas through the air[ and comes down at {to}].",
    "passes-through": "{other}'s attack passes right through {fighter}.",
    "unaffected": "{other}'s attack has no hold on {fighter}.",
    "collapses": "{fighter} goes down.",
    "threat-tells": "From a bullet or a blade, that is mortal.",
    "threat-passes": "With no bullet or blade behind it, {fighter} will live.",
    "sleeps": "{fighter} will not wake for[ {total}] hours.",
    "sleeps-an-hour": "{fighter} will wake in an hour.",
    "out-of-danger": "{fighter} is no longer dying.",
    **{
        f"tiring-{color}": f"{{fighter}} is tiring[ as round {{total}} on the move ends], and needs {color} to go on."
        for color in ("green", "yellow", "red")
    },
    "keeps-going": "{fighter} keeps going.",
    "worn-out": "{fighter} can go no farther.",
    **{how: f"{{fighter}} {verb} {{distance}} areas[, to {{to}}]." for how, verb in _GAITS.items()},
    **{f"{how}-one": f"{{fighter}} {verb} an area[, to {{to}}]." for how, verb in _GAITS.items()},
}

PHRASEBOOK = kit.Phrasebook(
    rules=_RULES,
    terms=_TERMS,
    actions=_ACTIONS,
    outcomes={
        (check, color): f"{lead}: {result}"
        for check, column in _COLUMNS.items()
        for (color, lead), result in zip(_COLORS.items(), column, strict=True)
    },
    gained=_GAINED,
    lost=_LOST,
    pools={
        ("damaged", "health"): "{fighter} takes {amount} damage[ and is down to {after} Health].",
        ("damaged", "endurance"): "{fighter} is slipping away[: Endurance falls to {after}].",
        ("healed", "health"): "{fighter} regains {amount} Health[, and is up to {after}].",
        ("healed", "endurance"): "{fighter}'s Endurance is back up[ to {after}].",
        ("healed", "karma"): "{fighter} earns {amount} Karma[, and has {after}].",
    },
    happenings=_HAPPENINGS,
    prompts={
        "declare": "{fighter} may dodge and try for extra actions; pass when done.",
        "defense": "{fighter}, {about} is attacking: spend your action on a defense?",
    },
)


NARRATORS: Mapping[type[kit.Event], Callable[[Any], str]] = {
    Outmaneuvered: lambda e: f"{e.fighter} sees an opening: +{e.opening.bonus} to attack {e.opening.foe} next round.",
    Rerated: lambda e: f"{e.fighter} now has {e.current} of {e.maximum} {e.pool.title()}.",
}
