"""A client that knows no game: it fills in forms from their JSON Schema alone."""

from jsonschema import Draft202012Validator

SHAPE = {
    "bad-command",
    "bad-option",
    "missing-option",
    "missing-target",
    "needs-reason",
    "unknown-action",
    "unknown-name",
    "bad-dice",
    "unknown-roll",
    "ambiguous-name",
}
"""The refusals that a form should have prevented. Any other is the rules' own answer."""


def value(schema, random):
    if "const" in schema:
        return schema["const"]
    if choices := schema.get("enum") or schema.get("examples"):
        return random.choice(choices)
    if "anyOf" in schema and "type" not in schema:
        return value(random.choice(schema["anyOf"]), random)
    kind = schema.get("type", "string")
    kind = kind[0] if isinstance(kind, list) else kind
    if "propertyNames" in schema:
        return {value(schema["propertyNames"], random): 1}
    if kind == "object":
        return {name: value(schema["properties"][name], random) for name in schema.get("required", [])}
    if kind == "array":
        least = 2 if schema.get("format") == "point" else schema.get("minItems", 0)
        count = min(max(least, random.choice([1, 1, 2])), schema.get("maxItems", 9))
        return [value(schema["items"], random) for _ in range(count)]
    if kind in ("integer", "number"):
        return min(
            max(random.randint(1, 3), schema.get("minimum", 1)), schema.get("maximum", 3 + schema.get("minimum", 0))
        )
    return True if kind == "boolean" else "something"


def filled(schema, random):
    """A command that the schema takes, with a few options that it does not ask for; None if none was found."""
    fields, own = schema["properties"], schema["properties"]["options"]
    validator = Draft202012Validator(schema)
    for _ in range(40):
        command = value(schema, random)
        if fields["targets"].get("maxItems") != 0 and random.random() < 0.7:
            command["targets"] = value(fields["targets"], random)
        extra = random.sample(sorted(own["properties"]), min(len(own["properties"]), random.choice([0, 1, 1, 2])))
        command["options"] = {name: value(own["properties"][name], random) for name in [*own["required"], *extra]}
        if "faces" in command:
            dice = fields["faces"]["items"]["properties"]
            command["faces"] = [{"roll": dice["roll"]["const"], "faces": value(dice["faces"], random)}]
        if validator.is_valid(command):
            return command
    return None


def offer(fight, action):
    return next(each for each in fight.actions() if each.action == action)


def options(fight, action):
    return offer(fight, action).schema["properties"]["options"]["properties"]


def takes(fight, action, *targets, **given):
    found = offer(fight, action)
    command = {"who": found.fighter, "action": action, "targets": list(targets), "options": given}
    return Draft202012Validator(found.schema).is_valid(command)
