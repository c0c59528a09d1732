"""What one process has served, for Prometheus. No label holds the name of a fight, a seat or a token."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import Annotated

from fastapi import Depends, Request
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fightlog.events.errors import Refused

_METHODS = ("GET", "HEAD", "POST", "PUT", "DELETE", "OPTIONS")


class Metrics:
    def __init__(self) -> None:
        self.registry = own = CollectorRegistry()
        self.requests = Counter("fightlog_requests", "Requests answered.", ["method", "route", "status"], registry=own)
        self.waits = Histogram("fightlog_request_seconds", "Time until a reply begins.", ["route"], registry=own)
        self.commands = Counter("fightlog_commands", "Commands, by what came of them.", ["outcome"], registry=own)
        self.deciding = Histogram("fightlog_command_seconds", "Time to decide and store a command.", registry=own)
        self.streams = Gauge("fightlog_streams", "Event streams that are open.", registry=own)

    @contextmanager
    def command(self) -> Iterator[None]:
        try:
            with self.deciding.time():
                yield
        except Exception as error:
            self.commands.labels("refused" if isinstance(error, Refused) else "failed").inc()
            raise
        self.commands.labels("accepted").inc()


async def _metrics(request: Request) -> Metrics:
    metrics: Metrics = request.app.state.metrics
    return metrics


Metered = Annotated[Metrics, Depends(_metrics)]


class Metering:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app = app
        self._metrics = metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        start, answered = perf_counter(), False

        def count(status: int) -> None:
            route = getattr(scope.get("route"), "path", "other")
            self._metrics.requests.labels(
                scope["method"] if scope["method"] in _METHODS else "other", route, status
            ).inc()
            self._metrics.waits.labels(route).observe(perf_counter() - start)

        async def counting(message: Message) -> None:
            nonlocal answered
            if message["type"] == "http.response.start":
                answered = True
                count(message["status"])
            await send(message)

        try:
            await self._app(scope, receive, counting)
        except Exception:
            if scope["type"] == "http" and not answered:
                count(500)
            raise
