// A client that knows no game. Its types come from: npx openapi-typescript http://127.0.0.1:8000/openapi.json

import type {components, paths} from "fightlog-api";

type Schemas = components["schemas"];
type Json<Reply> = Reply extends {content: {"application/json": infer Body}} ? Body : never;
type Got<Path extends keyof paths> = paths[Path] extends {get: {responses: {200: infer Reply}}} ? Json<Reply> : never;

export class Seat {
  constructor(
    private base: string,
    private fight: string,
    private token: string,
  ) {}

  private async call(route: string, body?: object) {
    const headers = {Authorization: `Bearer ${this.token}`, "Content-Type": "application/json"};
    const init = body ? {method: "POST", body: JSON.stringify(body), headers} : {headers};
    const reply = await fetch(`${this.base}/fights/${encodeURIComponent(this.fight)}/${route}`, init);
    if (!reply.ok) throw new Error((await reply.json()).detail);
    return reply.json();
  }

  state(): Promise<Got<"/fights/{name}/state">> {
    return this.call("state");
  }

  offers(): Promise<Got<"/fights/{name}/actions">> {
    return this.call("actions");
  }

  send(command: Schemas["StructuredCommand"]): Promise<Schemas["Result"]> {
    return this.call("commands", command);
  }

  /** A ticket lasts a minute, so a stream that has closed is opened anew, after the last entry seen. */
  async follow(after: number, seen: (entry: Schemas["Streamed"]) => void) {
    const {ticket}: Schemas["Ticket"] = await this.call("tickets", {});
    const source = new EventSource(
      `${this.base}/fights/${encodeURIComponent(this.fight)}/events?state=true&after=${after}&ticket=${ticket}`,
    );
    source.onmessage = message => {
      after = Number(message.lastEventId);
      seen(JSON.parse(message.data));
    };
    source.onerror = () => {
      if (source.readyState === EventSource.CLOSED) this.follow(after, seen);
    };
  }
}

export function healthBar({name, standing, health}: Schemas["TurnCard"]): string {
  const bar = health?.maximum ? "█".repeat(Math.max(0, Math.round((10 * health.current) / health.maximum))) : "";
  return `${name} ${bar} ${health ? `${health.current} ${health.label}` : "?"}${standing ? "" : " (down)"}`;
}

export function damageIn({events}: Schemas["Entry"]): number {
  return (events as Schemas["CoreEvent"][]).reduce(
    (sum, event) => sum + (event.type === "damaged" ? (event.amount ?? 0) : 0),
    0,
  );
}

/** Attack whenever that is offered, and otherwise take the last offer, until one side stands. */
export async function playOut(gm: Seat): Promise<string> {
  let state = await gm.state();
  while (state.winner === null) {
    const offers = await gm.offers(),
      offer = offers.find(each => each.kind === "attack") ?? offers[offers.length - 1];
    state = (await gm.send(offer.commands[0])).state;
  }
  return state.winner;
}
