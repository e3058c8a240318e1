"""One request's tokens: what to feed the model next, and what to make of its logits."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Literal

import torch
from llguidance import LLMatcher
from torch import Tensor

from common.chat import Chat
from serve.forward import Cache, Piece
from serve.speculative import Guesser

# A long prompt is read in pieces of this many tokens, which bounds attention's mask.
LONGEST_PIECE = 512


@dataclass(frozen=True)
class Request:
    prompt: list[int]
    max_tokens: int
    temperature: float = 0
    top_p: float = 1
    seed: int | None = None
    frequency_penalty: float = 0
    presence_penalty: float = 0
    bias: dict[int, float] = field(default_factory=dict)
    # Holds the reply to a grammar. It is used up by this request.
    matcher: LLMatcher | None = None
    # Given each token, and how many of the prompt's were cached.
    on_token: Callable[[int, int], None] | None = None


@dataclass(frozen=True)
class Completion:
    # Without the stop token.
    tokens: list[int]
    cached_tokens: int
    finish_reason: Literal["stop", "length"]


class Sequence:
    def __init__(self, request: Request, chat: Chat) -> None:
        self.request = request
        self.chat = chat
        self.result: Future[Completion] = Future()
        self.tokens = list(request.prompt)
        self.cache = Cache()
        self.reused = 0
        self.known_tokens = len(chat.tokenizer) if request.matcher else 0
        self.guess: list[int] = []
        self.random = torch.Generator()
        self.random.manual_seed(self.random.seed() if request.seed is None else request.seed)

    @property
    def unread(self) -> int:
        return len(self.tokens) - self.cache.length

    @property
    def written(self) -> list[int]:
        return self.tokens[len(self.request.prompt) :]

    def next_piece(self, guesser: Guesser | None, batch_size: int) -> Piece:
        unread = self.tokens[self.cache.length :]
        if len(unread) > LONGEST_PIECE:
            return Piece(self.cache, unread[:LONGEST_PIECE], wanted=0)
        room = self.request.max_tokens - len(self.written) - 1
        self.guess = self.best_guess(guesser, batch_size)[:room] if guesser else []
        return Piece(self.cache, unread + self.guess, wanted=1 + len(self.guess))

    def best_guess(self, guesser: Guesser, batch_size: int) -> list[int]:
        guess, matcher = guesser.guess(self.tokens, batch_size), self.request.matcher
        if not matcher:
            return guess
        # Forced text is only a guess too, so the model keeps the tokens that it learned for it.
        forced = matcher.compute_ff_tokens()
        return max(forced, guess[: matcher.validate_tokens(guess)], key=len)

    def advance(self, logits: Tensor) -> Completion | None:
        """Takes a token, and one more for each guessed token that the model chose too."""
        if len(logits) == 0:
            return None
        completion = None
        for scores, guessed in zip(logits, [*self.guess, None], strict=True):
            self.tokens.append(self.choose(self.adjusted(scores)))
            if self.request.on_token:
                self.request.on_token(self.tokens[-1], self.reused)
            completion = self.completion()
            if completion or self.tokens[-1] != guessed:
                break
        self.cache.length = len(self.tokens) - 1  # Forgets the wrong part of the guess.
        return completion

    def adjusted(self, scores: Tensor) -> Tensor:
        request, scores = self.request, scores.float().cpu()
        for token, bias in request.bias.items():
            scores[token : token + 1] += bias
        if request.frequency_penalty or request.presence_penalty:
            counts = Counter(self.written)
            times = torch.tensor(list(counts.values()))
            scores[list(counts)] -= times * request.frequency_penalty + request.presence_penalty
        return scores

    def choose(self, scores: Tensor) -> int:
        """The grammar is asked for all that it allows only if it refuses the model's first pick."""
        matcher, token = self.request.matcher, self.pick(scores)
        if not matcher or (token < self.known_tokens and matcher.try_consume_tokens([token])):
            return token
        # A model may have more logits than its tokenizer has tokens.
        allowed = torch.frombuffer(bytearray(matcher.compute_logit_bias()), dtype=torch.uint8)
        size = min(len(scores), len(allowed))
        token = self.pick(scores[:size].masked_fill(allowed[:size] == 0, -torch.inf))
        matcher.consume_token(token)
        return token

    def pick(self, scores: Tensor) -> int:
        if self.request.temperature < 1e-5:
            return int(scores.numpy().argmax())  # Many times quicker than PyTorch's.
        chances = (scores / self.request.temperature).softmax(dim=0)
        if self.request.top_p < 1:
            ranked, order = chances.sort(descending=True)
            chances[order[1:][ranked.cumsum(dim=0)[:-1] >= self.request.top_p]] = 0
        return int(torch.multinomial(chances, 1, generator=self.random))

    def completion(self) -> Completion | None:
        written = self.written
        if written[-1] in self.chat.stop_tokens:
            return Completion(written[:-1], self.reused, "stop")
        is_full = len(written) >= self.request.max_tokens
        return Completion(written, self.reused, "length") if is_full else None
