"""A chat bot's adapter: a message in, a reply out. Call `Referee.on_message`, and send the reply's `messages`.

Try it on a stored fight: python chat_bot.py STORE FIGHT, then type lines such as `alice !Vesper: end`.
"""

import asyncio
import sys
from collections.abc import Iterator
from dataclasses import dataclass

import fightlog
from fightlog import aio

MESSAGE_LIMIT = 2_000


@dataclass(frozen=True)
class Message:
    id: str
    channel: str
    author: str
    """An id that the chat service vouches for. A display name will not do, since anyone can take one."""
    text: str


@dataclass(frozen=True)
class Reply:
    public: str = ""
    private: str = ""
    """For the author alone."""

    def messages(self) -> Iterator[tuple[bool, str]]:
        """Whether each message is private, and its Markdown, which fits the chat's limit.

        Names, notes and errors hold what people typed, so all is escaped: it formats nothing, and calls nobody.
        """
        for private, text in ((False, self.public), (True, self.private)):
            yield from ((private, part) for part in split(fightlog.escape(text)))


def split(text: str, limit: int = MESSAGE_LIMIT) -> Iterator[str]:
    """Between lines where that is possible, and never between a backslash and what it escapes."""
    while len(text) > limit:
        cut = text.rfind("\n", 1, limit + 1)
        if cut < 0:
            cut = limit - (limit - len(text[:limit].rstrip("\\"))) % 2
        yield text[:cut]
        text = text[cut:].lstrip("\n")
    if text:
        yield text


class Referee:
    """Each channel plays the fight of its name. `seats` maps authors to players, or to "gm"."""

    def __init__(self, store: aio.AsyncStore, seats: dict[str, str]) -> None:
        self._store = store
        self._seats = seats

    async def on_message(self, message: Message) -> Reply | None:
        if not message.text.startswith("!"):
            return None
        try:
            return await self._answer(message, message.text[1:].strip())
        except fightlog.FightlogError as error:
            return Reply(private=str(error))

    async def _answer(self, message: Message, text: str) -> Reply:
        fight = await self._store.fight(message.channel)
        seat = await fight.seat(self._seats.get(message.author, "spectator"))
        if text == "actions":
            lines = [line for offer in await seat.actions() for line in offer.lines]
            return Reply(private="\n".join(lines) or "You have nothing to do now.")
        # Chat services deliver some messages twice. With the message's id, the second time changes nothing.
        own = await seat.do(text, command_id=message.id)
        # The channel gets what a spectator may see; the author may know more.
        spectator = await fight.seat("spectator")
        mine = [own, *own.then]
        seen, state = [await spectator.entry(each.number) for each in mine], await spectator.state(mine[-1].number)
        lines = [*(each.narration for each in seen), *(cue.text for cue in state.cues), f"receipt {mine[-1].receipt}"]
        secret = [each.narration for each, public in zip(mine, seen, strict=True) if each.events != public.events]
        return Reply("\n".join(filter(None, lines)), "\n".join(secret))


async def main(address: str, channel: str) -> None:
    async with aio.open(address) as store:
        first = (await (await store.fight(channel)).state()).entry
        for number, line in enumerate(sys.stdin):
            author, _, text = line.strip().partition(" ")
            message = Message(f"console-{first}-{number}", channel, author, text)
            if reply := await Referee(store, {author: author}).on_message(message):
                for private, part in reply.messages():
                    print(f"(to {author}) {part}" if private else part)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
