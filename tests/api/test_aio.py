import asyncio
import inspect

import pytest

import fightlog
from fightlog import aio
from tests import cast


@pytest.mark.parametrize("name", ["Store", "Seat", "Fight", "Campaign"])
def test_each_handle_has_every_method_of_the_plain_one(name):
    plain, other = getattr(fightlog, name), getattr(aio, f"Async{name}")
    methods = {each for each, _ in inspect.getmembers(plain, inspect.isfunction) if not each.startswith("_")}
    assert {each for each in methods if not inspect.iscoroutinefunction(getattr(other, each, None))} <= {"subscribe"}


def test_what_a_coroutine_returns_is_for_asyncio_too(store):
    cast.started(store).branch(name="other")

    async def main():
        handle = aio.AsyncStore(store)
        parent = await (await handle.fight("other")).parent()
        counted = await (await handle.projection(lambda count, _: count + 1, 0)).catch_up()
        grant = await handle.tokens.grant(await handle.tokens.issue(parent.sync))
        return parent.name, await parent.parent(), parent.seat_name, counted, grant.fight

    assert asyncio.run(main()) == ("pub", None, "gm", {"pub": 2}, "pub")
