"""Speculative decoding by n-gram lookup in the prompt and in earlier replies.

The model verifies draft tokens in the pass that yields its next token, so a wrong draft costs time
but never changes the answer. A tuned model's replies are much alike, so most drafts are accepted.
"""

MAX_NGRAM = MAX_DRAFT = 16
# A pass costs hardly more with this many extra tokens, which its sequences share.
SPARE_TOKENS = 8
HISTORY_TOKENS = 20_000
# This much of a prompt's end is stored with its reply, so that a reply's start can be drafted too.
PROMPT_ENDING = 8


def as_text(tokens: list[int]) -> str:
    """A character for each token, for the speed of str.rfind."""
    return "".join(map(chr, tokens))


class NgramDrafter:
    def __init__(self) -> None:
        self.history = ""

    def remember(self, prompt: list[int], reply: list[int]) -> None:
        self.history = (self.history + as_text(prompt[-PROMPT_ENDING:] + reply))[-HISTORY_TOKENS:]

    def draft(self, tokens: list[int], batch_size: int) -> list[int]:
        """What last followed the longest known ending of `tokens`. Longer matches draft more."""
        text, draft = self.history + as_text(tokens), ""
        for size in range(1, MAX_NGRAM + 1):
            found = text.rfind(text[-size:], 0, -1)
            if found < 0:
                break
            length = min(size // 2 + SPARE_TOKENS // batch_size, MAX_DRAFT)
            draft = text[found + size : found + size + length]
        return list(map(ord, draft))
