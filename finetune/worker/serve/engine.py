"""Continuous batching: requests join and leave between passes, and reuse each other's prefixes."""

import contextlib
import queue
import traceback
from collections import deque
from concurrent.futures import Future, InvalidStateError
from typing import NoReturn

import torch

from common.chat import Chat
from serve.forward import BatchedForward, Forward, capacity_for
from serve.sequence import LONGEST_PIECE, Completion, Request, Sequence
from serve.speculative import Guesser

LARGEST_BATCH = 64
# For the keys and values of running sequences. A CPU gains nothing from a batch of long prompts.
CACHE_BYTES, CPU_CACHE_BYTES = 2 * 2**30, 2**30
# Beside that, what finished sequences may keep in case a later prompt starts the same way.
KEPT_SHARE = 0.5
MOST_KEPT = 64
# A prefix of this many tokens is worth waiting a pass for, while another request computes it.
WORTH_WAITING = 32


def shared_length(first: list[int], second: list[int]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(first), len(second)))


class Engine:
    def __init__(self, forward: Forward, chat: Chat) -> None:
        self.forward = forward
        self.chat = chat
        self.room = CPU_CACHE_BYTES if forward.model.device.type == "cpu" else CACHE_BYTES
        self.arrivals: queue.SimpleQueue[Sequence] = queue.SimpleQueue()
        self.waiting: deque[Sequence] = deque()
        self.running: list[Sequence] = []
        self.kept: deque[Sequence] = deque(maxlen=MOST_KEPT)
        self.guesser = Guesser() if forward.can_rewind else None

    def submit(self, request: Request) -> Future[Completion]:
        """May be called from any thread. Cancel the future to drop the request."""
        sequence = Sequence(request, self.chat)
        self.arrivals.put(sequence)
        return sequence.result

    @torch.inference_mode()
    def run(self) -> NoReturn:
        while True:
            while not self.arrivals.empty() or not (self.running or self.waiting):
                self.waiting.append(self.arrivals.get())
            try:
                self.admit()
                self.step()
            except Exception as error:  # Such as running out of memory, which later ones may not.
                traceback.print_exc()
                for sequence in self.running:
                    with contextlib.suppress(InvalidStateError):
                        sequence.result.set_exception(error)
                self.running.clear()
                self.kept.clear()

    def bytes_of(self, sequences: list[Sequence] | deque[Sequence]) -> int:
        tokens = sum(capacity_for(len(each.tokens)) for each in sequences)
        return tokens * self.forward.bytes_per_token

    def admit(self) -> None:
        while self.waiting and (not self.running or self.has_room_for(self.waiting[0])):
            sequence = self.waiting[0]
            others = [*self.running, *self.kept] if self.forward.can_rewind else []
            # The last token is always computed afresh, for its logits.
            prefix = sequence.tokens[:-1]
            shared = {other: shared_length(other.tokens, prefix) for other in others}
            cached = {other: min(shared[other], other.cache.length) for other in others}
            reusable = max(cached.values(), default=0)
            coming = max((shared.get(other, 0) for other in self.running), default=0)
            if coming - reusable >= WORTH_WAITING:
                return
            self.running.append(self.waiting.popleft())
            if reusable and isinstance(self.forward, BatchedForward):
                donor = max(cached, key=cached.__getitem__)
                sequence.cache = self.forward.copy(donor.cache, reusable, len(sequence.tokens))
                sequence.reused = reusable

    def has_room_for(self, sequence: Sequence) -> bool:
        return (
            len(self.running) < LARGEST_BATCH
            and sum(each.unread for each in self.running) < LONGEST_PIECE
            and self.bytes_of([*self.running, sequence]) <= self.room
        )

    def step(self) -> None:
        for sequence in [each for each in self.running if each.result.cancelled()]:
            self.running.remove(sequence)
            self.keep(sequence)  # A stop text ends a request this way.
        if not self.running:
            return
        size = len(self.running)
        logits = self.forward([each.next_piece(self.guesser, size) for each in self.running])
        for sequence, scores in zip(list(self.running), logits, strict=True):
            if completion := sequence.advance(scores):
                self.running.remove(sequence)
                self.keep(sequence)
                with contextlib.suppress(InvalidStateError):  # Cancelled during this pass.
                    sequence.result.set_result(completion)

    def keep(self, sequence: Sequence) -> None:
        if self.guesser:
            self.guesser.remember(sequence.request.prompt, sequence.written)
            self.kept.append(sequence)
        while len(self.kept) > 1 and self.bytes_of(self.kept) > self.room * KEPT_SHARE:
            self.kept.popleft()
