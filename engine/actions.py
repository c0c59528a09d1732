"""Actions: what a command can ask for. Each is a frozen attrs class whose fields are its targets and options."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self

from fightlog.engine.names import key, suggest
from fightlog.engine.reading import Field, Mark, at, fields_of, read, spellings
from fightlog.engine.scene import ActorT, AnyActor, AnyScene
from fightlog.events.commands import Command
from fightlog.events.errors import BadInput, Refused
from fightlog.events.frozen import frozen, quick
from fightlog.events.plain import per_class, plain
from fightlog.events.prompts import GM, PromptKind

if TYPE_CHECKING:
    from fightlog.engine.steps import Steps

PASS = "pass"
_NOT_OPTIONS = ("actor", "target", "targets")


@frozen(kw_only=True)
class Deed:
    """The base of `Action` and `GmAction`. The first line of a subclass's docstring is its help.

    A field named `target` or `targets` takes the names after the action; every other field is an option.
    """

    NAME: ClassVar[str]
    """The class's name in lower case with dashes, unless it sets its own."""
    ALIASES: ClassVar[tuple[str, ...]] = ()
    WHEN: ClassVar[str] = ""
    """A sentence for whoever tries it at the wrong moment."""
    ROLLS: ClassVar[bool] = False
    """An answer that makes its speaker's `own` rolls, such as a readied attack: its faces never pass to another."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "NAME" not in vars(cls):
            cls.NAME = re.sub(r"(?<=[a-z])(?=[A-Z])", "-", cls.__name__).lower()

    def check(self, scene: AnyScene) -> None:
        """Raise Refused if the rules forbid it now. Every refusal belongs here, and none may depend on a secret."""

    def run(self, scene: AnyScene) -> "Steps[object]":
        """What happens. An answer to a question is handed to the rule that asked, and is not run by the engine."""
        yield from ()
        return None

    @classmethod
    def candidates(cls, scene: AnyScene, actor: Any) -> Iterable[Self]:
        """Ways to do it that are worth listing, before `check`. Override this if an option is required."""
        fields = fields_of(cls)
        own = {"actor": actor} if "actor" in fields else {}
        aim = fields.get("target") or fields.get("targets")
        if aim is None or not aim.required:
            yield cls(**own)
        for other in scene.actors if aim else ():
            if aim and other is not actor:
                yield cls(**own, **{aim.key: other if aim.key == "target" else (other,)})

    @property
    def command(self) -> Command:
        """The command that asks for this deed."""
        fields = option_fields(type(self))
        given = {name: plain(value) for name, f in fields.items() if (value := getattr(self, f.attribute)) != f.default}
        return Command(str(getattr(self, "actor", GM)), self.NAME, self.target_names, given)

    @property
    def target_names(self) -> tuple[str, ...]:
        target = getattr(self, "target", None)
        return tuple(map(str, getattr(self, "targets", ()))) if target is None else (str(target),)

    def disguise(self) -> str | None:
        """What the other seats see as the action, where even its name, targets and options are secret."""
        return None

    def secret_options(self) -> Iterable[str]:
        """The options that the other seats must not see."""
        return marked(type(self))[Mark.SECRET]


@frozen(kw_only=True)
class Action(Deed, Generic[ActorT]):
    """Something that a fighter does."""

    actor: ActorT


@frozen(kw_only=True)
class GmAction(Deed):
    """Something that the GM does."""

    RULING: ClassVar[bool] = True
    """Whether the audit lists it as a ruling."""
    NEEDS_REASON: ClassVar[bool] = False


@quick
@frozen
class Turn:
    """Someone whom the clock waits for: a fighter, or the GM. It stays one prompt while `turns` keeps returning it."""

    actor: AnyActor | None
    actions: Sequence[type[Deed]]
    default: type[Deed]
    """What `pass` does. It takes no options and is never refused. For a turn, it is the game's `end`."""
    acted: bool = False
    """Whether the fighter has done something in it, so that a script may end it unasked."""
    kind: PromptKind = PromptKind.TURN
    name: str = "turn"


@per_class
def option_fields(cls: type) -> Mapping[str, Field]:
    return {name: field for name, field in fields_of(cls).items() if name not in _NOT_OPTIONS}


@per_class
def marked(cls: type) -> Mapping[Mark, tuple[str, ...]]:
    """The keys of the fields that bear each mark."""
    return {mark: tuple(name for name, field in fields_of(cls).items() if mark in field.notes) for mark in Mark}


@per_class
def _required(cls: type) -> Sequence[Field]:
    return [field for field in fields_of(cls).values() if field.required]


def named(action: str, classes: Iterable[type[Deed]]) -> type[Deed] | None:
    """The first of these classes that has this name or alias."""
    ordered: tuple[Any, ...] = tuple(classes)
    return _by_name(ordered).get(key(action))


@lru_cache(maxsize=512)
def _by_name(classes: tuple[Any, ...]) -> Mapping[str, type[Deed]]:
    return {key(name): cls for cls in reversed(classes) for name in (cls.NAME, *cls.ALIASES)}


def legal(
    cls: type[Deed], scene: AnyScene, actor: AnyActor | None, among: Sequence[str] | None = None
) -> Iterator[Deed]:
    """The candidates that pass the same check that admits a command. `among` narrows whom they are sought against."""
    candidates = cls.candidates(scene, actor) if among is None else _narrowed(cls, scene, actor, among)
    for deed in candidates:
        try:
            check(deed, scene)
        except Refused:
            continue
        yield deed


def _narrowed(cls: type[Deed], scene: AnyScene, actor: AnyActor | None, among: Sequence[str]) -> list[Deed]:
    scene.shortlist = among
    try:
        return list(cls.candidates(scene, actor))
    finally:
        scene.shortlist = None


def check(deed: Deed, scene: AnyScene) -> None:
    if scene.asked and scene.asked.check:
        scene.asked.check(deed)
    deed.check(scene)


def guard_gm_options(cls: type[Deed], given: Iterable[str]) -> None:
    for name in given:
        if name in marked(cls)[Mark.GM_ONLY]:
            raise Refused("gm-only", f"Only the GM may give {name}=.")


def build(
    cls: type[Deed], scene: AnyScene, actor: AnyActor | None, targets: Sequence[str], options: Mapping[str, Any]
) -> tuple[Deed, dict[str, Any]]:
    """The deed that a command spells, and the options that it gave, as the log will hold them."""
    fields = fields_of(cls)
    values: dict[str, Any] = {"actor": actor} if "actor" in fields else {}
    try:
        values |= aim(cls, scene, targets)
        given = _options(cls, scene, options, values) if options else {}
    except BadInput as error:
        raise Refused("bad-option", f"{cls.NAME}: {error}") from None
    for field in _required(cls):
        if field.attribute not in values:
            raise Refused("missing-option", f"{cls.NAME} needs {field.key}=... {field.doc}".strip())
    return cls(**values), given


def aim(cls: type[Deed], scene: AnyScene, targets: Sequence[str]) -> dict[str, Any]:
    """The deed's `target` or `targets`, from the names after the action."""
    fields = fields_of(cls)
    field = fields.get("target") or fields.get("targets")
    if not targets:
        if field and field.required:
            raise Refused("missing-target", f"{cls.NAME} needs a target: put a name after it.")
        return {}
    if field is None:
        advice = f"; options are key=value{suggest('', option_fields(cls))}" if option_fields(cls) else "."
        raise Refused("bad-target", f"{cls.NAME} takes no target, but got {targets[0]!r:.80}{advice}")
    if field.key == "target":
        if len(targets) > 1:
            raise Refused("bad-target", f"{cls.NAME} takes one target.")
        return {"target": field.read(targets[0], scene)}
    found = field.read(targets, scene)
    if len(set(found)) < len(found):
        raise Refused("bad-target", "A target is named twice.")
    return {"targets": found}


def _options(cls: type[Deed], scene: AnyScene, options: Mapping[str, Any], values: dict[str, Any]) -> dict[str, Any]:
    given: dict[str, Any] = {}
    known = spellings(cls)
    takers = marked(cls)[Mark.REST]
    rest = known[takers[0]] if takers else None
    for name, value in options.items():
        spelled = name[0] + key(name[1:]) if name[:1] in ("+", "-") else key(name)
        field = None if spelled in _NOT_OPTIONS else known.get(spelled)
        if (field.key if field else spelled) in given:
            raise BadInput(f"{name} is given twice")
        if field and field is not rest:
            values[field.attribute] = at(name, field.read, value, scene)
            given[field.key] = plain(values[field.attribute])
        elif rest and spelled.strip("+-"):
            given[read(str, spelled)] = values.setdefault(rest.attribute, {})[spelled] = at(name, read, Any, value)
        else:
            raise BadInput(f"unknown option {name!r:.80}{suggest(name, option_fields(cls)) or '; it takes none'}")
    return given
