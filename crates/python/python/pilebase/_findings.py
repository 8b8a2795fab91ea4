"""What patterns, proofs and checks give."""

import json
from dataclasses import dataclass, field
from typing import Any, Literal

from ._types import Outcome, Proof

PROOF_SECONDS = 15.0


@dataclass(frozen=True)
class Finding:
    """A pattern that holds in the whole table. It prints as `pilebase pattern` does."""

    proved: bool
    """Whether it is known to hold at every size, and not only observed."""
    subject: Literal["losses", "openings", "draws", "grundy"]
    """What it speaks of."""
    statement: str
    """The pattern in words."""
    formula: str | None
    """An expression that is true exactly of the subject's members, or that gives the Grundy value."""
    claim: str | None
    """The expression for `check` and `prove`. It goes with `where`, and with `openings` if those are the subject."""
    where: str | None
    """The condition under which it holds, if that is not everywhere."""
    _text: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._text


@dataclass(frozen=True)
class Counterexample:
    """A position or an opening of which a claim is false, with its true value."""

    position: tuple[int, ...] | None
    opening: int | None
    outcome: Outcome
    grundy: int | None
    remoteness: int | None


@dataclass(frozen=True)
class Verdict:
    """What came of seeking a proof. It is true if all that was asked is proved."""

    proof: Proof | None
    """The automaton, if there is a proof."""
    counterexample: Counterexample | None
    """The least, if the claim is refuted."""
    reason: str
    """What is proved, or why nothing is."""

    @property
    def proved(self) -> bool:
        """Whether there is a proof. If not, only a `counterexample` shows that a claim is false."""
        return self.proof is not None

    def __bool__(self) -> bool:
        return self.proved

    def __str__(self) -> str:
        return f"{'proved' if self.proved else 'not proved'}: {self.reason}"


@dataclass(frozen=True)
class Check:
    """What became of a claim in one table. It is true if the claim holds there."""

    checked: int
    """The positions or openings that were looked at."""
    counterexamples: tuple[Counterexample, ...]
    """The first few."""

    def __bool__(self) -> bool:
        return not self.counterexamples


def claimed(
    claim: str | None, holds: str | None, where: str | None, openings: bool
) -> tuple[str | None, str | None, str | None, bool]:
    """These arguments, if they go together."""
    if claim is not None and holds is not None:
        raise TypeError("give a claim or holds=, not both")
    if claim is None and holds is None and (where is not None or openings):
        raise TypeError("where= and openings= narrow a claim or holds=; give one")
    return claim, holds, where, openings


def findings(text: str) -> list[Finding]:
    return [
        Finding(
            proved=own["status"] == "proved",
            subject=own["subject"],
            statement=own["statement"],
            formula=own["formula"],
            claim=own["claim"],
            where=own["where"],
            _text=own["text"],
        )
        for own in json.loads(text)
    ]


def verdict(text: str) -> Verdict:
    own = json.loads(text)
    return Verdict(
        proof=Proof(own["numeration"], own["states"], tuple(own["sizes"])) if own["proved"] else None,
        counterexample=counterexample(own["counterexample"]) if "counterexample" in own else None,
        reason="; ".join(filter(None, [own["reason"], own["caveat"]])),
    )


def counterexample(own: dict[str, Any]) -> Counterexample:
    """A number past 64 bits comes as text."""
    return Counterexample(
        position=tuple(map(int, own["position"])) if "position" in own else None,
        opening=int(own["opening"]) if "opening" in own else None,
        outcome=Outcome[own["outcome"].upper()],
        grundy=own.get("grundy"),
        remoteness=own.get("remoteness"),
    )
