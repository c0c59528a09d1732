"""The shared d20 rules, through a game that has little else."""

from itertools import product

import pytest
from attrs import evolve, frozen

from fightlog.engine import d20, kit
from fightlog.engine.d20 import Slot
from fightlog.engine.kit import Edge, Term
from fightlog.testing import RulesetConformance, skirmish


@frozen(kw_only=True)
class Sheet(kit.Sheet):
    wits: int = 0
    might: int = 0
    inert: bool = False


ECONOMY = d20.Economy(
    (Slot.STANDARD, Slot.MOVE, Slot.MINOR),
    lambda actor: (Slot.MOVE,) if actor.has("slow") else (Slot.STANDARD, Slot.MOVE, Slot.MINOR),
)


@frozen(kw_only=True)
class Spend(kit.Action):
    cost: Slot = Slot.MINOR

    def check(self, scene):
        ECONOMY.require(self.actor, self.cost, "That")

    def run(self, scene):
        yield d20.spend(self.cost)


@frozen(kw_only=True)
class Daze(kit.Action):
    target: kit.Actor
    rounds: int = 1

    def run(self, scene):
        yield d20.spend(Slot.FREE)
        yield kit.gains(self.target, "dazed", rule="toy", by=self.actor, until=d20.for_rounds(scene, self.rounds))


@frozen(kw_only=True)
class Mark(kit.Action):
    """Mark someone until an edge of their next turn."""

    target: kit.Actor
    edge: Edge = Edge.START

    def run(self, scene):
        yield d20.spend(Slot.FREE)
        yield kit.gains(self.target, "marked", rule="toy", until=d20.next_turn(self.target, self.edge))


@frozen(kw_only=True)
class React(kit.Action):
    """Act out of turn, as with a readied action, and perhaps daze someone."""

    target: kit.Actor | None = None

    def run(self, scene):
        yield from d20.move_after(self.actor, scene[scene.clock.turn])
        if self.target:
            yield kit.gains(self.target, "dazed", rule="toy", until=d20.for_rounds(scene, reacting=self.actor))


@frozen(kw_only=True)
class Lift(kit.Action):
    def run(self, scene):
        might = [Term("might", self.actor.sheet.might)]
        margin = yield from d20.check("might", self.actor, might, [Term("dc", 15)], rule="toy")
        yield kit.happened("margin", self.actor, rule="toy", terms=[Term("margin", margin)])


def lucky(side, thrown):
    return (yield from d20.throw("luck", side.actor, side.modifiers)) if side.actor.has("lucky") else thrown


@frozen(kw_only=True)
class Shove(kit.Action):
    target: kit.Actor
    made: int = 0

    def run(self, scene):
        both = (self.actor, self.target)
        sides = [d20.Contender(one, "might", [Term("might", one.sheet.might)], also="brawn") for one in both]
        if self.made:
            sides[0] = evolve(sides[0], made=d20.Throw(self.made, (Term("roll", self.made),)))
        margin = yield from d20.opposed("shove", *sides, rule="toy", second_chance=lucky)
        yield kit.happened("margin", self.actor, rule="toy", terms=[] if margin is None else [Term("margin", margin)])


def tell(what):
    def hook(scene, actor=None):
        yield kit.happened(what, actor or scene["A"], rule="toy")

    return hook


def initiative(actor):
    return None if actor.sheet.inert else d20.Initiative([Term("wits", actor.sheet.wits)], actor.sheet.wits)


ACTIONS = (Spend, Daze, Mark, Lift, Shove, d20.Delay, d20.End)
ORDER = d20.TurnOrder(
    actions=ACTIONS,
    initiative=initiative,
    can_act=lambda actor: not actor.has("dazed", "down"),
    begins=tell("begins"),
    ends=tell("ends"),
    new_round=tell("new-round"),
)
GAME = kit.Ruleset(
    name="toy",
    title="Toy",
    books=kit.Books(
        sheet=Sheet,
        clock=d20.Clock,
        health="life",
        reducers=d20.REDUCERS,
        narrators=d20.NARRATORS,
        mask=d20.mask,
        phrasebook=d20.phrasebook(kit.Phrasebook(actions={"delay": "{who} dawdles."})),
        fight_values=lambda game: {"places": len(game.clock.places), "counted": sorted(game.clock.counts)},
    ),
    rules=kit.Rules(
        actions=(*ACTIONS, React, d20.Resume, d20.KeepWaiting),
        rulings=(d20.Reorder,),
        turns=ORDER.turns,
        advance=ORDER.advance,
        joined=ORDER.joined,
        out_of_turn=lambda scene, actor: (*ORDER.out_of_turn(scene, actor), *([React] if scene.clock.turn else [])),
        standing=lambda actor: not actor.has("down"),
        pools={"life": kit.PoolRule()},
        starting_pools=lambda sheet, options: [kit.Pool("life", 1)],
        rolls={name: kit.RollRule(sides=20, count=1) for name in ("initiative", "might", "luck", "brawn")},
        conditions=["dazed", "down", "marked", "slow", "lucky"],
    ),
)


def table(names="ABC", **sheets):
    return skirmish(GAME, *({"name": name, "side": name, **sheets.get(name, {})} for name in names))


def started(names="ABC", **sheets):
    """In the order given, at counts 18, 14, 10 and 6."""
    fight = table(names, **sheets)
    fight.do("gm: start | " + " ".join(f"initiative@{name}={18 - 4 * at}" for at, name in enumerate(names)))
    return fight


def turns(fight, count):
    """Who is up for the next turns, as "1A 1B", with each ended unused."""
    seen = []
    for _ in range(count):
        while fight.state().waiting[0].name == "delay":
            fight.do(f"{fight.state().waiting[0].fighter}: pass")
        state = fight.state()
        seen.append(f"{state.round}{state.turn}")
        fight.do(f"{state.turn}: end")
    return " ".join(seen)


def has(fight, name, condition):
    return condition in fight.state().fighters[name].conditions


def told(fight, what):
    events = [event for entry in fight.log() for event in entry.events]
    return "".join(event.fighter for event in events if getattr(event, "what", None) == what)


class TestInitiative:
    def test_the_highest_total_goes_first_every_round(self):
        fight = table(A={"wits": 3})
        entry = fight.do("gm: start | initiative@A=8 initiative@B=12 initiative@C=10")
        assert fight.state().order == ["B", "A", "C"]
        assert "A has initiative 11." in entry.narration
        assert turns(fight, 4) == "1B 1A 1C 2B"

    def test_a_tie_goes_to_the_tiebreak(self):
        fight = table("AB", B={"wits": 1})
        fight.do("gm: start | initiative@A=10 initiative@B=9")
        assert (fight.state().order, told(fight, "roll-off")) == (["B", "A"], "")

    def test_those_still_level_roll_off_until_they_differ(self):
        fight = table()
        rolls = [f"initiative@A={a} initiative@B={b}" for a, b in [(10, 10), (3, 3), (1, 2)]]
        fight.do(f"gm: start | initiative@C=9 {' '.join(rolls)}")
        assert (fight.state().order, told(fight, "roll-off")) == (["B", "A", "C"], "AA")

    @pytest.mark.parametrize(
        ("roll", "expected"),
        [(19, "1B 1C 2N 2A"), (15, "1B 1C 2A 2N"), (14, "1B 1N 1C 2A"), (9, "1B 1C 1N 2A")],
    )
    def test_a_newcomer_acts_this_round_only_if_the_count_is_still_to_come(self, roll, expected):
        fight = started()
        fight.script("A: end", f"gm: join N side=n | initiative={roll}")
        assert turns(fight, 4) == expected

    def test_fighters_may_join_and_leave_while_the_table_rolls(self):
        fight = table(A={"dice": "table"})
        fight.do("gm: start | initiative@B=5 initiative@C=4")
        fight.script("gm: join N side=n dice=table", "gm: leave C", "A: dice | initiative=10")
        fight.script("gm: join M side=n | initiative=1", "N: dice | initiative=20")
        assert fight.state().order == ["N", "A", "B", "M"]
        assert turns(fight, 5) == "1N 1A 1B 1M 2N"

    def test_a_thing_without_initiative_has_no_place(self):
        fight = started(A={"inert": True})
        fight.do("gm: join N side=n inert=true")
        assert turns(fight, 3) == "1B 1C 2B"
        assert (fight.state().order, told(fight, "begins")) == (["B", "C", "A", "N"], "BCBC")

    def test_a_fight_of_things_alone_waits_for_a_fighter(self):
        fight = started("A", A={"inert": True})
        fight.script("gm: join N side=n", "N: end")
        assert fight.state().order == ["N", "A"]

    def test_a_hidden_fighters_count_is_secret(self):
        fight = started(B={"hidden": True})
        assert fight.seat("A").state().counted == ["A", "C"]
        assert fight.seat("B").state().counted == ["A", "B", "C"]
        assert "B has initiative" not in fight.seat("A").entry().narration


class TestTurns:
    def test_who_cannot_act_is_passed_over_with_both_hooks(self):
        fight = started()
        fight.script("gm: set B +dazed reason=x", "A: end")
        assert (fight.state().turn, told(fight, "begins"), told(fight, "ends")) == ("C", "ABC", "AB")
        assert (told(fight, "passed-over"), told(fight, "new-round")) == ("B", "A")

    def test_the_fallen_are_passed_over_in_silence(self):
        fight = started()
        fight.script("gm: set B +down reason=x", "A: end")
        assert (fight.state().turn, told(fight, "passed-over")) == ("C", "")

    @pytest.mark.parametrize("ruling", ["gm: set A +dazed reason=x", "gm: leave A"])
    def test_a_turn_ends_when_its_fighter_can_no_longer_act(self, ruling):
        fight = started()
        fight.do(ruling)
        assert turns(fight, 3) == "1B 1C 2B"

    def test_a_script_ends_only_a_turn_that_was_acted_in(self):
        fight = started()
        fight.script({"refuse": "B: spend"}, "A: spend cost=free", {"refuse": "B: spend"}, "A: spend", "B: spend")
        assert fight.state().turn == "B"

    def test_a_fight_that_everyone_has_left_takes_a_newcomer(self):
        fight = started("AB")
        fight.script("gm: leave A, B", "gm: pass", "gm: join N side=n")
        assert fight.state().turn == "N"


class TestSlots:
    @pytest.mark.parametrize("size", [1, 2, 3, 4])
    def test_a_larger_slot_stands_in_for_a_smaller(self, size):
        for costs in product(["standard", "move", "minor"], repeat=size):
            fight = started("A")
            fits = size <= 3 and costs.count("standard") <= 1 and size - costs.count("minor") <= 2
            accepted = [fight.accepts(line := f"A: spend cost={cost}") and bool(fight.do(line)) for cost in costs]
            assert all(accepted) == fits, costs

    def test_a_full_action_takes_every_slot_and_leaves_free_ones(self):
        fight = started()
        fight.script("A: spend cost=free", "A: spend cost=full", "A: spend cost=free")
        assert str(fight.refusal("A: spend")) == "That takes a minor action, and A has no action left in this turn."
        fight.script("B: spend")
        assert "has only a standard and a move action left" in str(fight.refusal("B: spend cost=full"))

    def test_the_budget_follows_the_fighter(self):
        fight = started()
        fight.do("gm: set A +slow reason=x")
        assert [fight.accepts(f"A: spend cost={cost}") for cost in Slot] == [True, True, True, False, False]


class TestDelaying:
    def test_the_new_place_is_permanent(self):
        fight = started()
        assert fight.do("A: delay").narration.startswith("A dawdles.")
        fight.script("B: spend", "A: resume")
        assert fight.state().order == ["B", "A", "C"]
        assert turns(fight, 5) == "1A 1C 2B 2A 2C"

    def test_hooks_run_once_for_a_delayed_turn_and_for_one_cut_in_on(self):
        fight = started()
        fight.script("A: delay", "B: end", "A: resume", "A: end", "C: spend")
        assert (told(fight, "begins"), told(fight, "ends")) == ("ABC", "BA")

    def test_it_needs_a_turn_with_nothing_spent_and_is_done_once(self):
        fight = started()
        fight.do("A: spend")
        assert fight.refusal("A: delay").code == "already-acted"
        fight.script("B: spend cost=free", "B: delay", "C: end", "B: resume")
        assert fight.refusal("B: delay").code == "already-delayed"
        assert turns(fight, 3) == "1B 2A 2C"
        assert fight.accepts("B: delay")

    def test_resuming_fits_only_between_the_turns_of_others(self):
        fight = started()
        fight.do("A: delay")
        assert not fight.accepts("A: resume")
        fight.do("B: end")
        assert (fight.accepts("A: resume"), fight.accepts("B: resume"), fight.state().turn) == (True, False, "C")
        fight.do("C: spend cost=free")
        assert not fight.accepts("A: resume")

    def test_the_clock_asks_at_the_end_of_the_round(self):
        fight = started()
        fight.script("A: end", "B: delay")
        fight.do("C: end")
        assert [(prompt.fighter, prompt.name) for prompt in fight.state().waiting] == [("B", "delay")]
        fight.do("B: resume")
        assert turns(fight, 4) == "1B 2A 2C 2B"

    def test_resuming_in_the_next_round_is_that_rounds_turn(self):
        fight = started()
        fight.script("A: end", "B: end", "C: delay", "A: end", "C: resume")
        assert turns(fight, 5) == "2C 2B 3A 3C 3B"
        assert told(fight, "begins").count("C") == 3

    def test_a_delayer_may_cut_in_at_the_top_of_a_round(self):
        fight = started()
        fight.script("A: end", "B: delay", "C: end", {"expect": {"turn": "A"}}, "B: resume")
        assert turns(fight, 4) == "2B 2A 2C 3B"

    def test_a_turn_not_taken_in_time_is_lost(self):
        fight = started()
        fight.script("A: end", "B: delay")
        assert turns(fight, 2) == "1C 2A"
        assert fight.state().waiting[0].name == "delay"
        assert turns(fight, 4) == "2B 2C 3A 3B"
        assert told(fight, "delay-lost") == "B"

    def test_delayers_are_asked_in_their_former_order(self):
        fight = started("ABCD")
        fight.script("A: delay", "B: delay")
        fight.do("C: end")
        assert (fight.accepts("A: resume"), fight.accepts("B: resume")) == (True, False)
        fight.script("A: resume", "A: end", "B: resume")
        assert fight.state().order == ["C", "A", "B", "D"]

    def test_a_delayer_who_cannot_act_cannot_resume(self):
        fight = started()
        fight.script("A: delay", "B: daze A", "B: end")
        assert not fight.accepts("A: resume")
        fight.do("C: end")
        assert (fight.state().round, fight.state().turn) == (2, "B")

    def test_the_clock_asks_before_an_effect_ends(self):
        fight = started()
        fight.script("A: mark C", "A: delay")
        fight.do("B: end")
        fight.do("A: resume")
        assert has(fight, "C", "marked")
        fight.do("A: end")
        assert not has(fight, "C", "marked")


class TestMovingAfter:
    def test_the_new_place_holds_from_the_next_round(self):
        fight = started()
        fight.script("A: end", "A: react")
        assert fight.state().order == ["A", "B", "C"]
        assert turns(fight, 5) == "1B 1C 2B 2A 2C"
        assert fight.state().order == ["B", "A", "C"]

    def test_one_who_moves_up_keeps_this_rounds_turn(self):
        fight = started()
        fight.do("C: react")
        assert turns(fight, 6) == "1A 1B 1C 2A 2C 2B"

    def test_several_follow_in_the_order_they_reacted(self):
        fight = started("ABCD")
        fight.script("A: end", "B: end", "B: react", "A: react", "C: react")
        assert turns(fight, 6) == "1C 1D 2C 2B 2A 2D"

    def test_a_newcomer_finds_a_moved_fighter_at_the_new_count(self):
        fight = started()
        fight.script("A: end", "A: react", "B: end", "C: end", "gm: join N side=n | initiative=12")
        assert fight.state().order == ["B", "A", "N", "C"]


class TestReordering:
    @pytest.mark.parametrize(
        ("ruling", "expected"),
        [
            ("C count=19", "1C 1A 1B 2C"),
            ("C count=18", "1A 1C 1B 2A"),
            ("C count=14", "1A 1B 1C 2A"),
            ("A count=30", "1A 1B 1C 2A"),
            ("A count=11", "1B 1A 1C 2B"),
            ("A count=0", "1B 1C 1A 2B"),
            ("C before=A", "1C 1A 1B 2C"),
            ("C after=A", "1A 1C 1B 2A"),
            ("A before=C", "1B 1A 1C 2B"),
            ("A after=C", "1B 1C 1A 2B"),
        ],
    )
    def test_before_anything_is_done_it_holds_at_once(self, ruling, expected):
        fight = started()
        assert "takes the new place at once" in fight.do(f"gm: initiative {ruling}").narration
        assert fight.state().order == [turn[1] for turn in expected.split()[:3]]
        assert turns(fight, 4) == expected
        assert sorted(told(fight, "begins")[:3]) == sorted(told(fight, "ends")[:3]) == ["A", "B", "C"]

    @pytest.mark.parametrize(
        ("lines", "ruling", "expected"),
        [
            (["A: spend"], "A after=B", "1A 1B 1C 2B 2A 2C"),
            (["A: spend"], "C before=A", "1A 1B 1C 2C 2A 2B"),
            (["A: spend"], "C before=B", "1A 1C 1B 2A 2C 2B"),
            (["A: end"], "A count=1", "1B 1C 2B 2C 2A 3B"),
            (["A: end"], "B count=19", "1B 1C 2B 2A 2C 3B"),
            (["A: end"], "C count=19", "1B 1C 2C 2A 2B 3C"),
            (["A: end"], "C after=A", "1C 1B 2A 2C 2B 3A"),
            (["A: delay"], "A after=C", "1B 1C 2B 2C 2A 3B"),
            (["A: delay", "B: end", "A: resume"], "C before=A", "1A 1C 2B 2C 2A 3B"),
        ],
    )
    def test_nobody_gains_or_loses_a_turn(self, lines, ruling, expected):
        fight = started()
        fight.script(*lines, f"gm: initiative {ruling}")
        assert turns(fight, 6) == expected

    def test_one_ruling_builds_on_another_and_a_newcomer_finds_the_new_counts(self):
        fight = started()
        fight.script("gm: initiative A count=2", "gm: initiative C count=30", "gm: join N side=n | initiative=3")
        assert turns(fight, 5) == "1C 1B 1N 1A 2C"

    def test_a_follower_does_not_take_on_the_new_count(self):
        fight = started()
        fight.script("gm: initiative A after=B", "gm: initiative B count=1", "gm: join N side=n | initiative=12")
        assert fight.state().order == ["A", "N", "C", "B"]

    def test_an_effect_ends_where_it_began(self):
        fight = started()
        fight.script("A: daze B", "gm: initiative A count=1")
        assert turns(fight, 5) == "1A 1C 2B 2C 2A"

    @pytest.mark.parametrize("ruling", ["A", "A count=3 after=B", "A before=A", "A before=C", "C count=3"])
    def test_it_needs_one_place_in_the_order(self, ruling):
        assert started(C={"inert": True}).refusal(f"gm: initiative {ruling}").code == (
            "no-place" if "C" in ruling else "bad-option"
        )

    def test_it_waits_for_the_roll(self):
        assert table().refusal("gm: initiative A count=3").code == "no-place"

    def test_a_hidden_fighters_new_count_is_secret(self):
        fight = started(B={"hidden": True})
        assert "B has initiative 77." in fight.do("gm: initiative B count=77").narration
        seen = fight.seat("A").entry()
        assert "77" not in f"{seen.narration} {seen.explanation} {seen.events}"


class TestTimedEffects:
    @pytest.mark.parametrize(("rounds", "expected"), [(1, "1A 1C 2A 2B"), (2, "1A 1C 2A 2C 3A 3B")])
    def test_each_round_of_a_daze_costs_one_turn(self, rounds, expected):
        fight = started()
        fight.do(f"A: daze B rounds={rounds}")
        assert turns(fight, len(expected.split())) == expected

    @pytest.mark.parametrize("ruling", ["gm: leave B", "gm: set B +dazed reason=x", "gm: set B +down reason=x"])
    def test_it_ends_at_the_place_of_a_cause_who_is_out(self, ruling):
        fight = started()
        fight.script("A: end", "B: daze A", "B: end", ruling)
        assert turns(fight, 4) == "1C 2C 3A 3C"

    def test_it_stays_where_it_was_when_the_cause_readies(self):
        fight = started()
        fight.script("A: daze B", "A: end", "A: react")
        assert turns(fight, 4) == "1C 2B 2C 2A"

    def test_it_stays_where_it_was_when_the_cause_delays(self):
        fight = started()
        fight.script("A: daze B rounds=2", "A: end", "C: end", "A: delay", "C: end", "A: resume")
        assert turns(fight, 4) == "2A 3B 3C 3A"

    def test_a_reactions_effect_counts_from_the_new_place(self):
        fight = started()
        fight.script("A: end", "A: react B")
        assert turns(fight, 4) == "1C 2A 2C 3B"

    @pytest.mark.parametrize(("roll", "still"), [(15, True), (13, False)])
    def test_a_newcomer_stands_on_the_right_side_of_an_empty_place(self, roll, still):
        fight = started("ABCD")
        fight.script("A: end", "B: daze D", "B: end", "gm: leave B", f"gm: join N side=n | initiative={roll}")
        assert turns(fight, 2) == "1C 2A"
        assert (fight.state().turn, has(fight, "D", "dazed")) == ("N", still)

    def test_an_empty_place_is_dropped_once_it_times_nothing(self):
        fight = started()
        fight.script("A: daze B", "gm: leave A", "C: end")
        assert fight.state().places == 3
        assert turns(fight, 2) == "2B 2C"
        assert fight.state().places == 2

    def test_what_lasts_until_ones_own_turn_follows_its_owner(self):
        fight = started()
        fight.script("A: mark A", "A: end", "A: react", "B: end", "C: end")
        assert has(fight, "A", "marked")
        fight.do("B: end")
        assert not has(fight, "A", "marked")

    @pytest.mark.parametrize(
        ("target", "edge", "lasts"),
        [("C", "start", 1), ("C", "end", 2), ("A", "start", 2), ("A", "end", 3), ("B", "start", 3), ("B", "end", 4)],
    )
    def test_the_next_turn_is_in_this_round_if_it_is_still_to_come(self, target, edge, lasts):
        fight = started()
        fight.script("A: end", f"B: mark {target} edge={edge}")
        turns(fight, lasts - 1)
        assert has(fight, target, "marked")
        turns(fight, 1)
        assert not has(fight, target, "marked")

    def test_a_delay_puts_off_the_end_of_a_turn(self):
        fight = started()
        fight.script("A: mark B edge=end", "A: end", "B: delay", "C: end", "B: resume")
        assert has(fight, "B", "marked")
        fight.do("B: end")
        assert not has(fight, "B", "marked")

    def test_a_lost_turn_ends_what_it_would_have_ended(self):
        fight = started()
        fight.script("A: mark B edge=end", "A: end", "B: delay")
        turns(fight, 2)
        assert has(fight, "B", "marked")
        fight.do("B: pass")
        assert (fight.state().turn, has(fight, "B", "marked")) == ("B", False)


class TestChecks:
    @pytest.mark.parametrize(("face", "outcome", "margin"), [(12, "failure", -1), (13, "success", 0)])
    def test_a_total_that_meets_the_bar_succeeds(self, face, outcome, margin):
        *_, check, result = started(A={"might": 2}).do(f"A: lift | might={face}").events
        assert (check.outcome, check.total, check.needed, result.total) == (outcome, face + 2, 15, margin)

    @pytest.mark.parametrize(
        ("might", "mine", "theirs", "margin"),
        [(0, 15, 10, 5), (0, 10, 11, None), (2, 8, 10, 0), (-2, 12, 10, None)],
    )
    def test_the_higher_total_wins_and_then_the_higher_bonus(self, might, mine, theirs, margin):
        *_, check, result = started(A={"might": might}).do(f"A: shove B | might@A={mine} might@B={theirs}").events
        assert (check.outcome, result.total) == ("lost" if margin is None else "won", margin)

    def test_a_dead_heat_is_rolled_again(self):
        events = started().do("A: shove B | might@A=9 might@B=9 might@A=7 might@B=4").events
        assert [event.outcome for event in events if hasattr(event, "outcome")] == ["tied", "won"]
        assert events[-1].total == 3

    def test_a_roll_that_is_already_made_stands_unless_it_is_a_dead_heat(self):
        fight = started()
        assert fight.do("A: shove B made=9 | might@B=9 might@A=7 might@B=4").events[-1].total == 3
        fight.do("gm: set A +lucky reason=x")
        assert fight.do("A: shove B made=9 | might@A=1 might@B=5 luck=1").events[-1].total == 4

    def test_a_contender_may_take_the_faces_of_another_roll(self):
        assert started().do("A: shove B | might@A=9 brawn@B=2").events[-1].total == 7

    def test_a_second_chance_replaces_a_throw(self):
        fight = started()
        fight.do("gm: set B +lucky reason=x")
        assert fight.do("A: shove B | might@A=9 might@B=2 luck=10").events[-1].total is None


class TestConformance(RulesetConformance):
    ruleset = GAME
    fighters = [{"name": name, "side": name, "wits": at} for at, name in enumerate("ABCD")]
    secret = {"might": 3}
    fights = 2
