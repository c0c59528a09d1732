"""The turn: who goes when, what they may do, and what its start and its end bring."""

from fightlog.engine import d20, kit
from fightlog.engine.kit import Steps
from fightlog.rulesets.weirlands.conditions import BURNING, TURN_BEGINS, TURN_ENDS
from fightlog.rulesets.weirlands.fighter import ECONOMY, Character, Scene
from fightlog.rulesets.weirlands.rules import actions, items, movement
from fightlog.rulesets.weirlands.rules.attack import Attack
from fightlog.rulesets.weirlands.rules.casting import renew_braces
from fightlog.rulesets.weirlands.rules.checks import Check
from fightlog.rulesets.weirlands.rules.damage import abandon_ritual, drop_readied
from fightlog.rulesets.weirlands.rules.fire import beat_flames, burn, burning_beside, catch_fire
from fightlog.rulesets.weirlands.rules.focus import FocusedStrike
from fightlog.rulesets.weirlands.rules.homebrew import Use
from fightlog.rulesets.weirlands.rules.maintaining import Maintain, let_lapse
from fightlog.rulesets.weirlands.rules.readying import Ready
from fightlog.rulesets.weirlands.rules.rituals import Ritual
from fightlog.rulesets.weirlands.rules.using import UsePower
from fightlog.rulesets.weirlands.sheet import Attribute

ACTIONS: tuple[type[kit.Deed], ...] = (
    *(Attack, UsePower, Maintain, Ritual, Check, FocusedStrike, Use),
    *(movement.Move, movement.Run, movement.Withdraw, movement.Ride),
    *(movement.FallProne, movement.Stand, movement.Mount, movement.Dismount),
    *(items.Draw, items.Fetch, items.PickUp, items.Drop, items.Stow),
    *(actions.FullRound, actions.Standard, actions.Manipulate, actions.Interact),
    *(actions.Free, actions.Talk),
    *(Ready, d20.Delay, d20.End),
)


def _begins(scene: Scene, actor: Character) -> Steps[None]:
    yield from kit.ended_by(actor, TURN_BEGINS)
    yield from drop_readied(actor)
    yield from renew_braces(actor)
    yield from catch_fire(actor, burning_beside(actor))
    yield from burn(actor)


def _eventful(actor: Character) -> bool:
    changes = kit.ended_by(actor, TURN_BEGINS), renew_braces(actor), catch_fire(actor, burning_beside(actor))
    return bool(actor.status.readied) or actor.has(BURNING) or any(map(any, changes))


def _ends(actor: Character, round: int) -> Steps[None]:
    yield from beat_flames(actor)
    yield from catch_fire(actor, burning_beside(actor))
    yield from let_lapse(actor, round)
    yield from kit.ended_by(actor, TURN_ENDS)
    if (ritual := actor.status.ritual) and ritual.last_round < round:
        yield from abandon_ritual(actor)


def _initiative(actor: Character) -> d20.Initiative:
    return d20.Initiative([actor.sheet.score(Attribute.PAPT)], actor.sheet.papt, actor.status.initiative or None)


ORDER: d20.TurnOrder[Scene, Character] = d20.TurnOrder(
    actions=ACTIONS,
    initiative=_initiative,
    can_act=lambda actor: actor.can_act,
    begins=_begins,
    ends=lambda scene, actor: _ends(actor, scene.round),
    lost=lambda scene, actor: _ends(actor, scene.clock.put_off[actor.name]),
    eventful=_eventful,
    spent=lambda actor: not ECONOMY.left(actor),
)
