"""The app: routes, guards and error handling put together."""

from importlib.metadata import version

from fastapi import FastAPI
from fastapi.responses import HTMLResponse

from fightlog.api.store import Store
from fightlog.events import limits
from fightlog.replay.report.page import live_page, verifier_page
from fightlog.service import campaigns, fights, problems
from fightlog.service.guards import BodyLimit, Guards


def create_app(store: Store, *, rate: float = limits.REQUEST_RATE, body_bytes: int = limits.REQUEST_BYTES) -> FastAPI:
    """An ASGI app to serve or to mount. It keeps no state of its own, so any number may share a store.

    Each token may make `rate` requests a second, in bursts of five seconds' worth.
    """
    app = FastAPI(
        title="fightlog",
        version=version("fightlog"),
        docs_url=None,  # those pages load their scripts from other hosts
        redoc_url=None,
        redirect_slashes=False,
        default_response_class=problems.Json,
    )
    app.state.store, app.state.guards = store, Guards(rate)
    app.add_middleware(BodyLimit, most=body_bytes)
    problems.install(app)
    app.include_router(fights.router, responses=problems.RESPONSES)
    app.include_router(campaigns.router, responses=problems.RESPONSES)

    @app.head("/health", include_in_schema=False)
    @app.get("/health", responses={503: problems.RESPONSES[503]})
    def health() -> dict[str, str]:
        """Whether the store answers."""
        store.position()
        return {"status": "ok"}

    @app.head("/watch", response_class=HTMLResponse, include_in_schema=False)
    @app.get("/watch", response_class=HTMLResponse)
    def watch() -> str:
        """The report, live: open it as /watch#fight=NAME&token=TOKEN. The page itself holds nothing of any fight."""
        return live_page()

    @app.head("/verify", response_class=HTMLResponse, include_in_schema=False)
    @app.get("/verify", response_class=HTMLResponse)
    def verify() -> str:
        """A page that checks an export in the browser."""
        return verifier_page()

    return app
