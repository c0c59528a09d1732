"""The powers whose name says what they do, each with the keys that it implies."""

from collections.abc import Mapping
from typing import Any

from fightlog.engine import kit
from fightlog.rulesets.mm2e.powers.listings import keys
from fightlog.rulesets.mm2e.powers.power import Effect, Range

Form = dict[str, Any]


def _row(effect: Effect, reach: Range = Range.MELEE, **more: Any) -> Form:
    return {"effect": effect.value, **({} if reach is Range.MELEE else {"range": reach.value}), **more}


def _gun(rank: int, **more: Any) -> Form:
    return _row(Effect.DAMAGE, Range.RANGED, rank=rank, weapon=True, **more)


def _arm(rank: int, **more: Any) -> Form:
    return _row(Effect.DAMAGE, rank=rank, mighty=True, weapon=True, **more)


FIRST_RANGES: Mapping[str, tuple[Effect, Range]] = {
    "blast": (Effect.DAMAGE, Range.RANGED),
    "strike": (Effect.DAMAGE, Range.MELEE),
    "damage": (Effect.DAMAGE, Range.MELEE),
    "unarmed": (Effect.DAMAGE, Range.MELEE),
    "telekinesis": (Effect.MOVE_OBJECT, Range.RANGED),
}
"""These names set the range even beside an `effect`."""

GEAR: Mapping[str, Form] = {
    **dict.fromkeys(("pistol", "light_pistol"), _gun(3)),
    "heavy_pistol": _gun(4),
    "rifle": _gun(5),
    "knife": _arm(1, improved_critical=1),
    "sword": _arm(3, improved_critical=1),
}

_UTILITIES = keys(
    "communication, comprehend, esp, feature, features, morph, quickness, super-movement, swimming, datalink,"
    "wall-crawling, swinging, space travel, disguise, postcognition, precognition, commlink, radio, cell phone,"
    "camera, binoculars, flashlight, laptop, multi-tool, gps"
)
_LEFT_TO_THE_GM = keys(
    "burrowing, telepathy, illusion, create object, summon, boost, transform, mimic, shapeshift, absorption,"
    "duplication, mind reading, possession, transfer, luck control, animate objects, environmental control, magic,"
    "gadgets, variable, alternate form, suffocate, corrosion, disintegration, emotion control, enhanced feat,"
    "enhanced feats, enhanced skill, enhanced skills, enhanced trait, enhanced traits, power control"
)

CATALOG: Mapping[str, Form] = {
    **{kit.key(each): _row(each) for each in Effect},
    **{name: _row(*row) for name, row in FIRST_RANGES.items()},
    **{name: _row(Effect.UTILITY) for name in sorted(_UTILITIES)},
    **{name: _row(Effect.OTHER) for name in sorted(_LEFT_TO_THE_GM)},
    **GEAR,
    "dazzle": _row(Effect.DAZZLE, Range.RANGED),
    "move_object": _row(Effect.MOVE_OBJECT, Range.RANGED),
    "mental_blast": _row(Effect.DAMAGE, Range.PERCEPTION, save="will"),
    "snare": _row(Effect.SNARE, Range.RANGED),
    "confuse": _row(Effect.CONFUSE, Range.PERCEPTION),
    "mind_control": _row(Effect.MIND_CONTROL, Range.PERCEPTION),
    "animal_control": _row(Effect.MIND_CONTROL, Range.PERCEPTION, manual=["animals only"]),
    "fear": _row(Effect.FEAR, Range.PERCEPTION),
    "nullify": _row(Effect.NULLIFY, Range.RANGED),
    "trip": _row(Effect.TRIP, Range.RANGED),
    "obscure": _row(Effect.OBSCURE, Range.RANGED),
    "force_field": _row(Effect.PROTECTION, duration="sustained"),
    "armor": _row(Effect.PROTECTION),
    "impervious": _row(Effect.PROTECTION, rank=0),
    "invisibility": _row(Effect.CONCEALMENT, against=["sight"]),
    "super_sense": _row(Effect.SUPER_SENSES),
    "battlesuit": _row(Effect.DEVICE),
    "shockwave": _row(Effect.DAMAGE, area="cone", mighty=True, rank=0),
    "thunderclap": _row(Effect.DAZZLE, area="burst", sense="hearing", mighty=True, rank=0, range="melee"),
    "groundstrike": _row(Effect.TRIP, area="burst", mighty=True, rank=0, range="melee"),
}
