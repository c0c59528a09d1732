"""A host's own web app, with fightlog's service mounted in it and a projection of its own fed by a subscription.

Run it with: uvicorn --factory host_app:create_host
"""

import asyncio
import os
from collections import Counter
from contextlib import asynccontextmanager

from fastapi import FastAPI

import fightlog
from fightlog.service import create_app


def create_host(store: fightlog.Store | None = None) -> FastAPI:
    store = store or fightlog.open(os.environ.get("FIGHTLOG_STORE", "fightlog.db"))
    dice_rolled: Counter[str] = Counter()

    async def count_dice() -> None:
        """A projection that outlives the process would store `update.position`, and subscribe after it."""
        updates = store.subscribe()
        while True:
            try:
                async for update in updates:
                    for event in update.entry.to_json()["events"]:
                        if event["type"] == "rolled" and event["source"] != "carried":  # not again in a correction
                            dice_rolled[f"d{event['sides']}"] += len(event["faces"])
            except fightlog.StoreError:
                await asyncio.sleep(1)  # the subscription goes on where it was

    @asynccontextmanager
    async def lifespan(_: FastAPI):
        counting = asyncio.create_task(count_dice())
        yield
        counting.cancel()

    app = FastAPI(lifespan=lifespan)
    app.mount("/combat", create_app(store))

    @app.get("/dice-rolled")
    async def dice() -> dict[str, int]:
        return dict(dice_rolled)

    return app
