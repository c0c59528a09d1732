"""Ways to look at a fight, the same for every game. A game's `cast.py` has its fighters and its `duel`."""


def of(fight, name):
    return fight.state().fighters[name]


def conditions(fight, name):
    return set(of(fight, name).conditions)


def rule(fight, change):
    return [fight.do(f"gm: set {change} reason=test")]


def refusal(fight, line):
    """The code with which the line would be refused, or None."""
    refused = fight.refusal(line)
    return refused and refused.code


def waiting(fight):
    return [(prompt.fighter, prompt.name) for prompt in fight.state().waiting]


def events(source, kind, /, **fields):
    """The events of this type, with these fields, in a fight or in some of its entries."""
    entries = source.log() if hasattr(source, "log") else source
    found = [event for entry in entries for event in entry.events if kind == event.TYPE]
    return [event for event in found if all(getattr(event, name) == value for name, value in fields.items())]


def check(source, name):
    """The latest check of that name."""
    return events(source, "checked", name=name)[-1]


def story(fight):
    return "\n".join(entry.narration for entry in fight.log())
