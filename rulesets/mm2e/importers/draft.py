"""A sheet in the making, with the record of what was left out or assumed."""

from typing import Any

import attrs

from fightlog.engine import kit

_SHOWN = 120


def _shortened(text: str) -> str:
    return text if len(text) <= _SHOWN else f"{text[: _SHOWN - 3]}..."


@attrs.define
class Draft:
    sheet: dict[str, Any] = attrs.Factory(dict)
    powers: list[dict[str, Any]] = attrs.Factory(list)
    attack_bonuses: dict[str, int] = attrs.Factory(dict)
    """Those that the attack line prints, by their label: "melee", "unarmed", a power's name."""
    _ignored: dict[str, None] = attrs.Factory(dict)
    _notes: dict[str, None] = attrs.Factory(dict)

    def ignore(self, what: str) -> None:
        self._ignored[_shortened(what)] = None

    def note(self, what: str) -> None:
        self._notes[what[: kit.limits.TEXT]] = None

    def power_called(self, name: str) -> dict[str, Any] | None:
        """The unarmed attack is added when it is first asked for."""
        found = next((power for power in self.powers if kit.fold(power["name"]) == kit.fold(name)), None)
        if found is None and kit.fold(name) == "unarmed":
            self.powers.append(found := {"name": "Unarmed", "effect": "damage"})
        return found

    def attack_with(self, power: dict[str, Any]) -> int:
        usual = "melee_attack" if power.get("range", "melee") == "melee" else "ranged_attack"
        return int(power.get("attack", self.sheet.get(usual, self.sheet["attack"])))

    def imported(self) -> kit.Imported:
        powers = {"powers": self.powers} if self.powers else {}
        return kit.Imported(self.sheet | powers, list(self._ignored), list(self._notes))
