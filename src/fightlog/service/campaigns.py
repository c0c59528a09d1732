"""Routes for campaigns. A campaign spans fights and holds their secrets, so these take the host's token."""

from contextlib import suppress
from typing import Any, Literal

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse, StreamingResponse

from fightlog.api.catalog import read_tags
from fightlog.api.replies import Answer
from fightlog.events.errors import AlreadyDone
from fightlog.events.plain import jsonable
from fightlog.replay.campaign.chronicle import Happening, Ruling, as_csv
from fightlog.service import bodies, replies
from fightlog.service.access import AnyCaller, AsCampaign, AsHost, IdempotencyKey
from fightlog.service.fights import Receipts, download, streaming
from fightlog.service.problems import Json
from fightlog.service.work import Keyed, charged, setting_off

router = APIRouter(prefix="/campaigns", tags=["campaigns"])

Format = Literal["json", "csv"]
_ROWS: dict[int | str, dict[str, Any]] = {200: {"content": {"text/csv": {"schema": {"type": "string"}}}}}


def _rows(kind: type[Happening | Ruling], rows: list[Any], format: Format) -> Response:
    return Response(as_csv(kind, rows), media_type="text/csv") if format == "csv" else Json(jsonable(rows))


@router.get("")
def list_campaigns(store: AsHost, caller: AnyCaller) -> list[str]:
    return [name for name in store.campaigns() if name.startswith(caller.grant.prefix)]


@router.post("", status_code=201, response_model=replies.Campaign)
def new_campaign(body: bodies.NewCampaign, store: AsHost, request: Keyed) -> Any:
    def make(id: str | None) -> Answer:
        made = store.new_campaign(**dict(body), id=id, witness=request.caller.witness)
        return Answer(made.to_json(), made.identity)

    request.caller.vet_name(body.name)
    return request.once(make)


@router.get("/{name}", response_model=replies.Campaign)
def show_campaign(campaign: AsCampaign) -> Any:
    return campaign.to_json()


@router.post("/{name}/characters", status_code=201, response_model=replies.Campaign)
def enlist(body: bodies.NewCharacters, campaign: AsCampaign, request: Keyed) -> Any:
    def add(id: str | None) -> Answer:
        with suppress(AlreadyDone):
            campaign.enlist(*body.sheets, player=body.player, command_id=id)
        return Answer(campaign.to_json(), campaign.identity)

    return request.once(add)


@router.post("/{name}/commands", response_model=replies.Entry)
def campaign_command(body: bodies.AnyCommand, campaign: AsCampaign, idempotency_key: IdempotencyKey = None) -> Any:
    """Between fights: `gm: rest days=3 care=medical`, `gm: set ...`, `gm: leave ...`, `gm: note ...`."""
    return campaign.do(body.order(), command_id=idempotency_key, prompt=body.prompt).to_json()


@router.post("/{name}/fights", status_code=201, response_model=replies.State)
async def begin_fight(body: bodies.NewFight, campaign: AsCampaign, request: Keyed) -> Any:
    """A fighter given by name is the campaign's character, wounds and all."""

    def play(id: str | None) -> Answer:
        with setting_off(request.caller):
            fight = campaign.play(body.content(), name=body.name, seed=body.seed, id=id, witness=request.caller.witness)
        fight.set_tags(tags)
        return Answer(fight.state().to_json(), fight.identity)

    request.caller.vet_name(body.name)
    tags = read_tags(body.tags)
    return await charged(request.caller, body.weight, lambda: request.once(play))


@router.post("/{name}/records", status_code=201, response_model=replies.Entry)
def record_fight(body: bodies.FightName, campaign: AsCampaign, request: Keyed) -> Any:
    request.caller.find(body.fight, request.caller.store.fight)
    return request.once(lambda _: Answer(campaign.record(body.fight).to_json(), campaign.identity))


@router.get("/{name}/history", response_model=replies.shaped(list[Happening]), responses=_ROWS)
async def history(campaign: AsCampaign, caller: AnyCaller, character: str, format: Format = "json") -> Response:
    return await charged(caller, campaign.weight, lambda: _rows(Happening, campaign.history(character), format))


@router.get("/{name}/rulings", response_model=replies.shaped(list[Ruling]), responses=_ROWS)
async def rulings(campaign: AsCampaign, caller: AnyCaller, format: Format = "json") -> Response:
    return await charged(caller, campaign.weight, lambda: _rows(Ruling, campaign.rulings(), format))


@router.get("/{name}/audit", response_model=replies.CampaignAudit)
async def audit_campaign(campaign: AsCampaign, caller: AnyCaller, receipt: Receipts) -> Any:
    return await charged(caller, campaign.weight, lambda: campaign.audit(receipt).to_json())


@router.get("/{name}/export", **streaming("application/octet-stream"))
async def export_campaign(campaign: AsCampaign, caller: AnyCaller) -> StreamingResponse:
    return download(await charged(caller, campaign.weight, campaign.export_bytes))


@router.get("/{name}/report", response_class=HTMLResponse)
async def report_campaign(campaign: AsCampaign, caller: AnyCaller) -> str:
    return await charged(caller, lambda: 2 * campaign.weight(), campaign.report_html)
