"""Random legal play, with the GM stepping in now and then."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

from attrs import evolve, frozen

from fightlog.api.fight import Fight
from fightlog.engine.authoring.ruleset import Ruleset
from fightlog.events.builtin import ROLL, UNDO
from fightlog.events.commands import Command, Faces
from fightlog.events.prompts import GM
from fightlog.testing.random_homebrew import random_effect

_RULINGS = 0.08
_ODD_VALUES = (0, 1, 2, 3, 7, 30, -1, -9, 1000, 10**9, "1/3", True, False, "none", "x", (2, 3), ())


@frozen
class Chooser:
    """`sheets` are what a newcomer's sheet is copied from."""

    ruleset: Ruleset
    sheets: Sequence[Mapping[str, Any]]
    random: Random

    def legal(self, fight: Fight) -> Command:
        offers = fight.actions()
        assert offers, f"play is stuck: nothing is offered after entry {fight.state().entry}"
        command = self.random.choice(self.random.choice(offers).commands)
        if command.faces:
            dice = next(prompt.about for prompt in fight.state().waiting if prompt.fighter == command.who)
            count, sides = map(int, str(dice).split("d"))
            faces = tuple(self.random.randint(1, sides) for _ in range(count))
            return evolve(command, faces=[Faces(command.faces[0].roll, faces)])
        return command

    def any(self, fight: Fight) -> Command:
        if self.random.random() < _RULINGS:
            ruling = self.random.choice(list(self._rulings(fight)))
            if fight.accepts(ruling):
                return ruling
        return self.legal(fight)

    def homebrew(self, fight: Fight) -> Command:
        """The GM lays an effect, lifts one, or calls for a check."""
        random, fighters, checks = self.random, fight.state().fighters, self.ruleset.rules.hooks.checks
        name, cause, luck = random.choice(list(fighters)), random.choice([None, *fighters]), random.random()
        if luck < 0.15 and checks:
            return Command(
                GM, "check", [name], {"with": random.choice(checks), "against": random.choice([None, 3, 12])}
            )
        if luck < 0.3 and (held := fighters[name]["conditions"]):
            return Command(GM, "lift", [name], {"effect": random.choice(held)})
        effect = random_effect(self.ruleset, random)
        return Command(GM, "apply", [name], {"effect": effect.pop("name"), **effect, "by": cause})

    def odd(self, fight: Fight) -> Command:
        """A legal command with one more option, or a `set`, with a value that may well make no sense."""
        random, fighters = self.random, fight.state().fighters
        value = random.choice([*_ODD_VALUES, *fighters])
        if random.random() < 0.3:
            name = random.choice(list(fighters))
            return Command(GM, "set", [name], {random.choice(list(fighters[name])): value, "reason": "random play"})
        offer = random.choice(fight.actions())
        command = random.choice(offer.commands)
        option, schema = random.choice(list(offer.schema["properties"]["options"]["properties"].items()))
        fitting = schema.get("enum") or [schema[edge] for edge in ("minimum", "maximum") if edge in schema] or [value]
        options = {**command.options, "reason": "random play", option: random.choice([value, *fitting])}
        return evolve(command, options=options)

    def _rulings(self, fight: Fight) -> Iterator[Command]:
        state, random = fight.state(), self.random
        name, reason = random.choice(list(state.fighters)), {"reason": "random play"}
        yield Command(GM, UNDO, options=reason)
        yield Command(name, ROLL, options={"text": "2d6"})
        yield Command(name, "always", [random.choice(["pass", "ask"])])
        yield Command(GM, "damage", [name], {"amount": random.choice([1, 3, 10, 100])})
        yield Command(GM, "heal", [name], {"amount": random.choice([1, 100])})
        if conditions := self.ruleset.rules.conditions:
            yield Command(GM, "set", [name], {f"+{random.choice(conditions)}": True, **reason})
        if held := state.fighters[name]["conditions"]:
            yield Command(GM, "set", [name], {f"-{random.choice(held)}": True, **reason})
        if len(state.fighters) > 2:
            yield Command(GM, "leave", [name])
        sheet = {field: value for field, value in random.choice(self.sheets).items() if field not in ("name", "count")}
        yield Command(GM, "join", [f"Newcomer {state.entry}"], sheet)
