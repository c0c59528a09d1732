"""Errata: the named changes to what a command decides. A fight keeps the versions that it opened with, for life."""

from collections.abc import Iterator, Mapping

from attrs import frozen


@frozen
class Erratum:
    """A rule asks `scene.follows(erratum)`, and keeps the old behavior for the stored fights that do not."""

    version: int
    sentence: str
    of_the_engine: bool = False

    def is_in(self, version: int) -> bool:
        return version >= self.version


class Errata(Mapping[int, str]):
    """Those of a game, or of the engine. As a mapping, it says what each version after the first has changed."""

    def __init__(self, *, of_the_engine: bool = False) -> None:
        self._of_the_engine = of_the_engine
        self.each: list[Erratum] = []

    def add(self, version: int, sentence: str) -> Erratum:
        self.each.append(Erratum(version, sentence, self._of_the_engine))
        return self.each[-1]

    @property
    def latest(self) -> int:
        return max(self, default=1)

    def __getitem__(self, version: int) -> str:
        if sentences := [each.sentence for each in self.each if each.version == version]:
            return " ".join(sentences)
        raise KeyError(version)

    def __iter__(self) -> Iterator[int]:
        return iter(sorted({each.version for each in self.each}))

    def __len__(self) -> int:
        return len({each.version for each in self.each})
