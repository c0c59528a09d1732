"""The referee's words."""

from collections.abc import Callable, Mapping
from typing import Any

from fightlog.engine.kit import Event, Phrasebook, listing
from fightlog.rulesets.champions import events
from fightlog.rulesets.champions.events import Loss
from fightlog.rulesets.champions.powers.kinds import KINDS, Use

_RULES = {
    "attack": 'Attack: 3d6 at or below 11 + OCV - DCV hits. Range costs 1 OCV per 3"; an area is +1 against DCV 0.',
    "punch": "Punch: 3d6 at or below 11 + OCV - DCV hits, for a die per 5 STR.",
    "haymaker": "Haymaker: 3d6 at or below 11 + OCV - DCV hits, for ×1½ STR. It costs 5 DCV.",
    "kick": "Kick: 3d6 at or below 11 + OCV - DCV hits, for ×1½ STR. It costs 2 OCV and 2 DCV.",
    "grab": "Grab: at -1 OCV and -2 DCV, a hit holds the target, who can then be squeezed or thrown for STR damage.",
    "move-by": 'Move By: a full move at -2 OCV and -2 DCV, for half STR plus a die per 5".',
    "move-through": (
        'Move Through: a full move into the target\'s hex, for STR plus a die per 3" (or 5", by option).'
        ' It costs 3 DCV, and 1 OCV per 5" unless the target is surprised.'
    ),
    "martial-punch": "Martial Punch: 3d6 at or below 11 + OCV - DCV hits, for ×1½ STR. It gives +2 DCV.",
    "martial-kick": "Martial Kick: 3d6 at or below 11 + OCV - DCV hits, for ×2 STR. It costs 2 OCV and gives +1 DCV.",
    "martial-throw": (
        'Martial Throw: +1 OCV and one more die per 5" that the target runs at the thrower.'
        " A hit stops the attack and leaves the target prone in an adjacent hex."
    ),
    "block": "Block: 3d6 at or below 11 + OCV - the attacker's OCV stops a melee attack; each further one is -2.",
    "escape": "Breaking a Grab: both count the BODY of their STR dice, and the victim needs a tie or better.",
    "slow-blow": (
        "A Haymaker or Kick lands at the end of the next segment, if the target is still in reach and the attacker has"
        " not been Stunned, floored or grabbed, or aborted."
    ),
    "automatic": "A 3 always hits and an 18 always misses. Anything more is up to the GM.",
    "surprise-maneuver": "Surprise Maneuver: the GM gives up to +3 OCV, and more only for something extraordinary.",
    "dcv": (
        "DCV: DEX ÷ 3, with the maneuver and levels, then halved once if surprised, Stunned, prone or recovering."
        " It is 0 when unconscious or surprised out of combat."
    ),
    "dice": "Dice: one per 5 points (15 if killing). A remainder of 2½ points or more adds a half die, rolled last.",
    "normal-damage": (
        "Normal damage: the total is STUN. For BODY a 1 counts 0, a 6 counts 2, and any other face 1."
        " A half die gives half its face, rounded up, and 1 BODY on 4 to 6."
    ),
    "killing-damage": "Killing damage: the total is BODY, and STUN is BODY × (1d6 - 1), at least × 1.",
    "defense": "Defenses: PD or ED comes off the STUN and the BODY separately.",
    "resistant": "Only resistant defense stops killing BODY; with any of it, the whole defense stops the STUN.",
    "recoil": "Recoil: the runner takes half the damage of a Move Through, or a third of a Move By, against PD.",
    "knockback": (
        "Knockback: the BODY rolled less 2d6, in inches; 0 is a knockdown. One die fewer against a flier,"
        " and one more each for water, a killing attack and a martial maneuver."
    ),
    "impact": "Impact: a die per inch of knockback against a wall or a person, and half that on open ground.",
    "stunned": "Stunned: more STUN than CON from one attack halves DCV and costs the next phase, and any that is held.",
    "knockout": (
        "Knocked out: at 0 STUN or less. Down to -10 a fighter recovers each phase, to -20 after each segment 12,"
        " to -30 once a minute, and below that when the GM says."
    ),
    "waking": "Waking: a fighter who comes to has as much END as STUN.",
    "dying": "Dying: at 0 BODY or less a fighter loses 1 BODY after each segment 12, and is dead at minus full BODY.",
    "end": 'END: 1 per 5 points of STR or power used, and 1 per 5" moved, to the nearest point.',
    "exertion": "Exertion: every 2 END that a fighter lacks cost 1d6 STUN, with no defense.",
    "recover": "Recovery: a full phase at half DCV adds REC to STUN and END. Damage in that segment spoils it.",
    "post-12": "After segment 12, everyone adds REC to STUN and END.",
    "rest": "Rest: a Recovery every Turn, and a tenth of REC in BODY a day, doubled by medical care.",
    "move": "Movement: up to half a move takes half a phase, and anything longer all of it.",
    "check": "A characteristic roll: 3d6 at or below 9 + a fifth of it, less any difficulty.",
    "disarm": "Disarm: after a hit, both count the BODY of their STR dice, and the holder wins a tie.",
    "maneuver": "A maneuver from the sheet adds its Damage Classes to STR, and has its own OCV and DCV.",
    "entangle": "Entangle: count BODY. Its victim is at DCV 0 and half OCV until it has taken that much past its DEF.",
    "flash": "Flash: count BODY, less Flash Defense, for so many segments of blindness, counting this one.",
    "adjustment": "Drain, Transfer and Aid move points of a characteristic, and 5 of them go back after each Turn.",
    "healing": "Healing: 2 points mend 1 BODY, and 1 mends 1 STUN. Only what beats the day's best roll counts.",
    "regeneration": "Regeneration mends BODY after each segment 12.",
    "mind": "A mental power's total, less Mental Defense, is measured against one, two, three and four times EGO.",
    "presence": "Presence Attack: a die per 5 PRE, measured against one, two, three and four times a witness's PRE.",
    "stun-only": "A mental attack meets only Mental Defense. An NND meets its one defense, which stops it all.",
    "activation": "Activation: 3d6 at or below the power's number, or it fails and its costs are still paid.",
    "constant": "A constant power costs END as each phase begins, and drops when its user is Stunned or out.",
    "desolidification": "Only mental powers, Flashes and attacks made for it reach someone who is not solid.",
    "extra-time": "A power that takes extra time goes off at the end of a later segment, if its target is in range.",
    "acrobatics": "Acrobatics: a roll gives +2 DCV until the next phase.",
    "breakfall": "Breakfall: a roll gets one up in no time, or, at -1 per 2 dice, halves the damage of a throw.",
    "contortionist": "Contortionist: a roll adds a die to an escape from a Grab.",
    "teamwork": "Teamwork: those who make the roll in one segment add up their STUN, to see whether it Stuns.",
    "paramedics": "Paramedics: a roll at -1 per 2 BODY below 0 stops the dying.",
    "danger-sense": "Danger Sense: a roll cancels surprise.",
    "find-weakness": "Find Weakness: each success halves the target's defenses and makes the next roll 2 harder.",
    "hold": "Holding: a held phase is lost when the segment of the next one begins.",
}

_TERMS = {
    "round": "Turn",
    "stun": "STUN",
    "body": "BODY",
    "end": "END",
    "str": "STR used",
    "con": "CON",
    "rec": "REC",
    "pd": "PD",
    "ed": "ED",
    "ocv": "OCV",
    "dcv": "DCV",
    "base": "to start with",
    "target-dcv": "the target's DCV",
    "attacker-ocv": "the attacker's OCV",
    "levels": "skill levels",
    "helpless": "out cold",
    "unaware": "surprised out of combat",
    "surprised": "surprised in combat",
    "recovering": "taking a Recovery",
    "hex": "a hex, for an area attack",
    "area": "area attack",
    "earlier-blocks": "earlier Blocks",
    "surprise-maneuver": "Surprise Maneuver",
    "haymaker": "Haymaker",
    "kick": "Kick",
    "dodge": "Dodge",
    "grab": "Grab",
    "move-by": "Move By",
    "move-through": "Move Through",
    "martial-punch": "Martial Punch",
    "martial-kick": "Martial Kick",
    "martial-block": "Martial Block",
    "martial-dodge": "Martial Dodge",
    "martial-throw": "Martial Throw",
    "whole-dice": "whole dice of damage",
    "in-halves": "as that multiplier is in halves",
    "points-per-die": "points to a die",
    "power": "the power",
    "added-str": "STR",
    "critical": "the GM's extra for a 3",
    "stun-rolled": "STUN rolled",
    "body-rolled": "BODY rolled",
    "stun_multiplier": "the STUN multiplier",
    "resistant": "resistant defense",
    "recoil-share": "the runner's share",
    "stunning": "STUN against CON",
    "steady": "not Stunned",
    "stunned": "Stunned",
    "through": "STUN that got through",
    "knockback-dice": "dice against knockback",
    "usual-dice": "as usual",
    "killing": "killing attack",
    "martial": "martial maneuver",
    "block": "the Block",
    "strength": "STR",
    "end-for-str": "for the STR used",
    "end-for-power": "for the power used",
    "own-end-cost": "the power's own cost",
    "end-for-movement": "for the inches moved in this phase",
    "end-paid": "already paid",
    "end-left": "all the END there is",
    "spoiled": "what the Recovery gave",
    "waking": "to match STUN",
    "recoveries": "Recoveries",
    "medical": "medical care",
    "earlier-rest": "left over from earlier rest",
    "stun-per-body": "halves of STUN to 1 BODY",
    **{
        f"{name}-fifth": f"a fifth of {name.upper()}"
        for name in ("str", "dex", "con", "body", "int", "ego", "pre", "com")
    },
    "perception-fifth": "a fifth of INT",
    "half-die": "the half die: its face halved, rounding up",
    "omcv": "mental OCV",
    "dmcv": "mental DCV",
    "ego": "EGO",
    "pre": "PRE",
    "blind": "unable to see the foe",
    "defenseless": "unable to defend",
    "added": "STR, Damage Classes and pushing",
    "damage-classes": "5 for each Damage Class",
    "str-minimum": "too weak for the weapon",
    "points-rolled": "rolled",
    "cost-in-points": "for what a point of it costs",
    "best-healing": "healed by the day's best roll",
    "against-a-defense": "halved, against a defense",
    "armor-piercing": "Armor Piercing",
    "weakness": "Find Weakness",
    "damage-reduction": "Damage Reduction",
    "knockback-resistance": "Knockback Resistance",
    "lack-of-weakness": "Lack of Weakness",
    "weaknesses-found": "weaknesses already found",
    "dice-of-the-throw": "half the dice of the throw",
    "force-wall": "the Force Wall",
    "entangle": "the Entangle",
    "entangle-def": "the Entangle's DEF",
    "explosion": "dice lost with distance",
    "immune": "has the defense",
    "ten-days": "minutes in ten days",
}

_HOW = "[ with STR {str}][, by surprise ({surprise})][, a Surprise Maneuver worth +{surprise_maneuver}]"
_HOW += "[, pushing by {push}]"
_ATTACKS = {
    "attack": '{who} attacks {targets}[ with {with}][ and {maneuver}][ at {dice}][ from {range}"]',
    "punch": "{who} throws a punch at {targets}",
    "haymaker": "{who} winds up a Haymaker at {targets}",
    "kick": "{who} winds up a Kick at {targets}",
    "grab": "{who} grabs for {targets}[, to {then}]",
    "move-by": '{who} tries a Move By on {targets}[ at {velocity}"]',
    "move-through": '{who} tries a Move Through on {targets}[ at {velocity}"]',
    "martial-punch": "{who} snaps a Martial Punch at {targets}",
    "martial-kick": "{who} aims a Martial Kick at {targets}",
    "martial-throw": "{who} tries a Martial Throw[ on {targets}]",
    "disarm": "{who} tries to disarm {targets}",
    "squeeze": "{who} squeezes {targets}",
    "throw": "{who} throws {targets}",
}
_ROLLED = "[: {total}, needing {needed} or less]."

PHRASEBOOK = Phrasebook(
    rules=_RULES,
    terms=_TERMS,
    actions={
        **{name: f"{sentence}{_HOW}." for name, sentence in _ATTACKS.items()},
        "dodge": "{who} dodges.",
        "martial-dodge": "{who} slips into a Martial Dodge.",
        "block": "{who} sets a Block.",
        "martial-block": "{who} sets a Martial Block.",
        "escape": "{who} strains against the hold.",
        "aid": "{who} tends to {targets}[ with {with}].",
        "deflect": "{who} gets ready to deflect.",
        "activate": "{who} turns on {with}.",
        "deactivate": "{who} turns off {with}.",
        "pick-up": "{who} picks up what was dropped.",
        "acrobatics": "{who} tumbles.",
        "presence-attack": "{who} makes a Presence Attack[ on {targets}].",
        "find-weakness": "{who} studies {targets} for a weakness.",
        "paramedics": "{who} gives {targets} first aid.",
        "perceive": "{who} tries to place {targets}.",
        "immune": "The target has the defense[: {reason}].",
        "disable": "The GM rules on whether a power of {targets} works[: {with}][ ({reason})].",
        "release": "{who} lets go.",
        "move": "",
        "stand": "",
        "hold": "{who} holds the phase.",
        "wait": "{who} keeps waiting.",
        "recover": "{who} takes a Recovery.",
        "end": "{who} lets the phase go.",
        "extra": "[The 3 is worth {dice}d6 more.][The 18 costs {dcv} DCV.]",
    },
    outcomes={
        ("attack", "hit"): f"It hits{_ROLLED}",
        ("attack", "miss"): f"It misses{_ROLLED}",
        ("attack", "natural-3"): "A 3: it hits whatever the odds, and the GM may add something.",
        ("attack", "natural-18"): "An 18: it misses whatever the odds, and the GM may add something.",
        ("block", "hit"): f"{{by}} blocks it{_ROLLED}",
        ("block", "miss"): f"{{by}}'s Block fails{_ROLLED}",
        ("block", "natural-3"): "A 3: {by} blocks it whatever the odds.",
        ("block", "natural-18"): "An 18: {by}'s Block fails whatever the odds.",
        ("escape", "free"): "{by} breaks {against}'s grip[, {total} BODY against {needed}].",
        ("escape", "held"): "{against} holds on[, {needed} BODY against {total}].",
        ("check", "made"): f"{{by}} makes the roll{_ROLLED}",
        ("check", "failed"): f"{{by}} fails the roll{_ROLLED}",
        ("stunning", "stunned"): "",
        ("stunning", "steady"): "",
        ("knockback", "none"): "There is no knockback.",
        ("knockback", "down"): "{against} is knocked down on the spot.",
        ("knockback", "back"): "{against} is sent flying.",
        **{
            (roll, outcome): f"{{by}} {verb} the {roll.replace('-', ' ').title()} roll{_ROLLED}"
            for roll in ("activation", *(kind.value for kind, row in KINDS.items() if row.use is Use.SKILL))
            for outcome, verb in (("made", "makes"), ("failed", "fails"))
        },
        ("disarm", "taken"): "{by} wins the tug[, {total} BODY against {needed}].",
        ("disarm", "kept"): "{against} holds on[, {needed} BODY against {total}].",
        ("presence", "shaken"): "{against} is shaken[: {total} against PRE {needed}].",
        ("presence", "unmoved"): "{against} is unmoved[: {total} against PRE {needed}].",
        ("mind", "times-0"): "{against}'s mind holds firm[: {total} against EGO {needed}].",
        **{
            ("mind", f"times-{n}"): f"That reaches {n} × {{against}}'s EGO[: {{total}} against {{needed}}]."
            for n in range(1, 5)
        },
    },
    gained={
        "stunned": "{fighter} is Stunned.",
        "unconscious": "{fighter} is knocked out.",
        "grabbed": "{fighter} is held fast[ by {by}].",
        "flying": "",
        "off-balance": "{fighter} is off balance[, at -{value} DCV] until the next phase.",
        "mending": "{fighter} is still mending.",
    },
    lost={
        "stunned": "{fighter} is no longer Stunned.",
        "unconscious": "{fighter} comes to.",
        "prone": "{fighter} gets up.",
        "grabbed": "{fighter} is no longer held[ by {by}].",
        "flying": "{fighter} comes down.",
        "off-balance": "{fighter} is back on balance.",
        "mending": "{fighter} is whole again.",
    },
    pools={
        ("damaged", "stun"): "{fighter} takes {amount} STUN and is at {after}.",
        ("damaged", "body"): "{fighter} takes {amount} BODY and is at {after}.",
        ("recovered", "stun"): "{fighter} recovers {amount} STUN and is at {after}.",
        ("spent", "stun"): "{fighter} gives back {amount} STUN and is at {after}.",
    },
    happenings={
        "ordered": "By DEX, the order is {order}.",
        "runs": '{fighter} runs {distance}"[ to {to}].',
        "flies": '{fighter} flies {distance}"[ to {to}].',
        "thrown": "{fighter} goes flying[ and lands at {to}].",
        "knocked-back": '{fighter} is knocked back {distance}"[ to {to}].',
        "hits-wall": "{fighter} slams into the wall.",
        "hits-someone": "{fighter} slams into {other}.",
        "hits-ground": "{fighter} tumbles along the ground.",
        "recoil": "{fighter} feels the impact too.",
        "haymaker-arrives": "{fighter}'s Haymaker comes down on {other}.",
        "kick-arrives": "{fighter}'s Kick comes around at {other}.",
        "finds-nobody": "{fighter} can no longer reach {other}, and the blow is wasted.",
        "called-off": "{fighter}'s attack comes to nothing.",
        "groggy": "Coming to leaves {fighter} with only as much END as STUN.",
        "hold-lost": "{fighter}'s held phase is gone.",
        "recovery-spoiled": "{fighter}'s Recovery is spoiled.",
        "great-surprise": "That bonus is above the +3 that a Surprise Maneuver usually earns.",
        **{
            verb: f'{{fighter}} {verb} {{distance}}"[ to {{to}}].'
            for verb in ("leaps", "swings", "glides", "teleports")
        },
        "short-of-end": "{fighter} is[ {total}] END short, and pays in STUN.",
        "body-counted": "[The dice count {total} BODY.]",
        "total-counted": "[The dice come to {total}.]",
        "no-effect": "It has no effect on {fighter}.",
        "flashed": "{fighter} is dazzled[ for {total} segments].",
        "drained": "{fighter} is drained[ of {total} points].",
        "entangle-struck": "The Entangle on {fighter} is struck.",
        "passes-through": "It passes right through {fighter}.",
        "nothing-to-take": "{other} holds nothing that {fighter} could take.",
        "goes-off": "{fighter}'s power is ready, and reaches for {other}.",
        "ocv": "",
        "dcv": "",
        "whole-dice": "",
        "knockback-dice": "",
    },
    prompts={
        "turn": "It is {fighter}'s phase.",
        "abort": "{fighter}, {about} is attacking you. Do you abort to a defense?",
        "held": "{fighter}, the segment is ending. Do you use your held phase, or wait?",
        "nnd": "GM, does {about} have the defense against this NND? Say immune, or pass.",
        "extras": "GM, does {about}'s roll bring anything extra?",
    },
)

_LOSSES = {
    Loss.ABORTED: "{}'s phase was spent on the abort.",
    Loss.WINDING_UP: "{} is still winding up, and the phase goes by.",
    Loss.STUNNED: "{} spends the phase shaking it off.",
    Loss.UNCONSCIOUS: "",
    Loss.AWED: "{} stands in awe, and the phase goes by.",
}
_NOTES = {
    "on": "{fighter}'s {power} is on.",
    "off": "{fighter}'s {power} is off.",
    "drops": "{fighter}'s {power} drops.",
    "unpaid": "{fighter}'s {power} drops for want of END.",
    "ran-out": "{fighter}'s {power} runs out.",
    "breaks": "{fighter}'s {power} breaks.",
    "dropped": "{power} is out of {fighter}'s hands.",
    "charges": "Charges left in {power}: {detail}.",
    "reserve": "{power} has {detail} END left.",
    "notes": "For the GM, on {power}: {detail}",
    "nnd": "{power} is stopped only by {detail}.",
}


def _counted(event: events.DamageCounted) -> str:
    if event.multiplier is None:
        return f"On {event.dice}, that is {event.stun} STUN and {event.body} BODY."
    return f"On {event.dice} killing, that is {event.body} BODY and, times {event.multiplier}, {event.stun} STUN."


NARRATORS: Mapping[type[Event], Callable[[Any], str | None]] = {
    events.SegmentBegan: lambda event: f"Segment {event.segment}.",
    events.TurnEnded: lambda _: "Segment 12 is over: time for the free Recovery.",
    events.TieBegan: lambda event: f"{listing(event.fighters, 'and')} act at the same moment.",
    events.PhaseLost: lambda event: _LOSSES[event.why].format(event.fighter),
    events.Aborted: lambda event: f"That is an abort, and costs {event.fighter} the next phase.",
    events.Refigured: lambda event: f"{event.fighter}'s full {event.pool.upper()} is now {event.maximum}.",
    events.PowerNoted: lambda e: _NOTES.get(e.what, "").format(fighter=e.fighter, power=e.power, detail=e.detail),
    events.DamageCounted: _counted,
}
