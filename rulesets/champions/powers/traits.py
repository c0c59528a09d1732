"""All that can be said of a power beyond its dice: its ratings, Advantages and Limitations."""

from enum import StrEnum
from typing import Annotated

from fightlog.engine.kit import Alias, Between, frozen

Rating = Annotated[int, Between(0, 999)]
Modifier = Annotated[int, Between(-99, 99)]
Target = Annotated[int, Between(-99, 99)]


class Focus(StrEnum):
    OAF = "oaf"
    IAF = "iaf"
    OIF = "oif"
    IIF = "iif"


class Shape(StrEnum):
    RADIUS = "radius"
    CONE = "cone"
    LINE = "line"
    ANY = "any"


class Concentration(StrEnum):
    HALF = "half"
    ZERO = "zero"


class Time(StrEnum):
    FULL = "full"
    SEGMENT = "segment"
    TURN = "turn"


class Follows(StrEnum):
    BLOCK = "block"
    GRAB = "grab"


class Serves(StrEnum):
    BOTH = "both"
    OCV = "ocv"
    DCV = "dcv"
    RANGE = "range"


@frozen(kw_only=True)
class Traits:
    """docs/rules/champions-powers.md explains every field."""

    amount: Annotated[Rating, Alias("levels"), Alias("inches"), Alias("str"), Alias("reserve"), Alias("percent")] = 0
    points: Annotated[int, Between(1, 1000)] | None = None
    pd: Annotated[Rating, Alias("def")] = 0
    ed: Rating = 0
    rec: Rating = 0
    stat: Annotated[str, Alias("characteristic")] = ""
    into: str = ""
    sense: str = "sight"
    roll: Target | None = None
    only: tuple[str, ...] = ()
    serves: Serves = Serves.BOTH
    sfx: Annotated[str, Alias("special_effect")] = ""
    notes: str = ""

    # Maneuvers. A weapon may have `ocv` and `dcv` too.
    ocv: Modifier = 0
    dcv: Modifier = 0
    dc: Annotated[int, Between(0, 99)] = 0
    killing_dc: Annotated[int, Between(0, 99)] | None = None
    falls: bool = False
    you_fall: bool = False
    grabs: bool = False
    full_move: bool = False
    velocity: bool = False
    follows: Follows | None = None

    # Advantages
    armor_piercing: Rating = 0
    hardened: Rating = 0
    penetrating: bool = False
    resistant: bool = False
    autofire: Annotated[int, Between(0, 40)] = 0
    nnd: str = ""
    explosion: bool = False
    shape: Shape = Shape.RADIUS
    selective: bool = False
    max_range: Annotated[int, Between(0, 9999), Alias("range")] | None = None
    throwable: bool = False
    persistent: bool = False
    affects_desolid: bool = False
    affects_physical: bool = False

    # Limitations
    charges: Annotated[int, Between(0, 9999)] = 0
    lasts: Annotated[int, Between(0, 999_999)] = 0
    activation: Target | None = None
    focus: Focus | None = None
    gestures: bool = False
    incantations: bool = False
    concentration: Concentration | None = None
    extra_time: Time | None = None
    str_min: Annotated[Rating, Alias("str_minimum")] = 0
    always_on: bool = False
    self_only: bool = False
    no_knockback: bool = False
    end_once: bool = False

    # Its place among the others
    active: bool | None = None
    slot: str = ""
    fixed: Annotated[bool, Alias("ultra")] = False
    active_points: Annotated[int, Between(0, 9999)] | None = None
    linked: str = ""
    end_reserve: str = ""
    worn: bool = False


WHEN_TRUE = {"armor_piercing": 1, "hardened": 1, "autofire": 5, "nnd": "its own defense", "concentration": "half"}
"""What `true` stands for, in fields that can say more."""
SHARED = ("activation", "focus", "gestures", "incantations", "concentration", "extra_time", "end_reserve", "sfx")
"""What a framework passes on to the slots that are written inside it."""
