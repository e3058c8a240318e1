"""One request's tokens: what to feed the model next, and what to make of its logits."""

from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Literal

import torch
from torch import Tensor

from chat import Chat
from forward import Cache, Piece

# A long prompt is read in pieces of this many tokens, which bounds attention's mask.
LONGEST_PIECE = 512
SHORTEST_MATCH, LONGEST_MATCH = 2, 16


@dataclass(frozen=True)
class Request:
    prompt: list[int]
    max_tokens: int
    temperature: float = 0
    top_p: float = 1
    seed: int | None = None
    stop: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Completion:
    text: str
    tokens: int
    cached_tokens: int
    finish_reason: Literal["stop", "length"]


def guess_next(tokens: list[int], limit: int) -> list[int]:
    """Guesses that the text goes on as it did when its last tokens last occurred.

    The model checks a guess in the same pass that yields its next token, so a wrong one costs time
    but never changes the answer. A longer match is more often right, and earns a longer guess.
    """
    text = "".join(map(chr, tokens))  # For the speed of str.rfind.
    guess: list[int] = []
    for size in range(SHORTEST_MATCH, LONGEST_MATCH + 1):
        found = text.rfind(text[-size:], 0, -1)
        if found < 0:
            break
        guess = tokens[found + size :][: min(size - 1, limit)]
    return guess


class Sequence:
    def __init__(self, request: Request, chat: Chat) -> None:
        self.request = request
        self.chat = chat
        self.result: Future[Completion] = Future()
        self.tokens = list(request.prompt)
        self.cache = Cache()
        self.reused = 0
        self.guess: list[int] = []
        self.random = torch.Generator()
        self.random.manual_seed(self.random.seed() if request.seed is None else request.seed)

    @property
    def unread(self) -> int:
        return len(self.tokens) - self.cache.length

    @property
    def written(self) -> list[int]:
        return self.tokens[len(self.request.prompt) :]

    def next_piece(self, longest_guess: int) -> Piece:
        unread = self.tokens[self.cache.length :]
        if len(unread) > LONGEST_PIECE:
            return Piece(self.cache, unread[:LONGEST_PIECE], wanted=0)
        room = min(longest_guess, self.request.max_tokens - len(self.written) - 1)
        self.guess = guess_next(self.tokens, room) if room and self.written else []
        return Piece(self.cache, unread + self.guess, wanted=1 + len(self.guess))

    def advance(self, logits: Tensor) -> Completion | None:
        """Takes a token, and one more for each guessed token that the model chose too."""
        if len(logits) == 0:
            return None
        completion = None
        for scores, guessed in zip(logits, [*self.guess, None], strict=True):
            self.tokens.append(self.choose(scores))
            completion = self.completion()
            if completion or self.tokens[-1] != guessed:
                break
        self.cache.length = len(self.tokens) - 1  # Forgets the wrong part of the guess.
        return completion

    def choose(self, scores: Tensor) -> int:
        scores = scores.float().cpu()
        if self.request.temperature < 1e-5:
            return int(scores.numpy().argmax())  # Many times quicker than PyTorch's.
        chances = (scores / self.request.temperature).softmax(dim=0)
        if self.request.top_p < 1:
            ranked, order = chances.sort(descending=True)
            chances[order[1:][ranked.cumsum(dim=0)[:-1] >= self.request.top_p]] = 0
        return int(torch.multinomial(chances, 1, generator=self.random))

    def completion(self) -> Completion | None:
        written, stops = self.written, self.request.stop
        has_ended = written[-1] in self.chat.stop_tokens
        is_full = len(written) >= self.request.max_tokens
        if not (has_ended or is_full or stops):
            return None
        text = self.chat.decode(written[:-1] if has_ended else written)
        cuts = [text.index(stop) for stop in stops if stop in text]
        if has_ended or cuts:
            return Completion(text[: min(cuts, default=None)], len(written), self.reused, "stop")
        return Completion(text, len(written), self.reused, "length") if is_full else None
