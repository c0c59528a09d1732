"""Opening a fight as an earlier release did, to test the behavior that its stored fights keep."""

from unittest import mock


def under_rules(version, engine=None):
    """The first two releases had the same version for the rules and for the engine."""
    return mock.patch("fightlog.replay.log.lineup.todays_versions", return_value=(version, engine or version))
