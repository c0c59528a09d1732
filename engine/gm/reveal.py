"""The GM's `reveal`."""

from attrs import frozen

from fightlog.engine.authoring.actions import GmAction
from fightlog.engine.authoring.requests import Steps
from fightlog.engine.authoring.scene import AnyActor, AnyScene
from fightlog.engine.gm.set import overrule
from fightlog.events.running import Revealed


@frozen(kw_only=True)
class Reveal(GmAction):
    """Open what was sealed about these fighters or, with no names, every secret so far. No undo seals it again."""

    targets: tuple[AnyActor, ...] = ()

    def run(self, scene: AnyScene) -> Steps[None]:
        for actor in self.targets or scene.actors:
            yield from overrule(actor, {"hidden": False}) if actor.fighter.role.hidden else ()
        still_hidden = tuple(name for name, fighter in scene.game.fighters.items() if fighter.role.hidden)
        yield Revealed(self.target_names, still_hidden if self.targets else ())
