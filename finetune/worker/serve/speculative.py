"""Guesses at a model's next tokens, from the prompt and from earlier replies.

The model checks a guess in the same pass that yields its next token, so a wrong one costs time but
never changes the answer. A tuned model's replies are much alike, so most guesses are right.
"""

LONGEST_MATCH = LONGEST_GUESS = 16
# A pass costs hardly more with this many extra tokens, which its sequences share.
SPARE_TOKENS = 8
REMEMBERED_TOKENS = 20_000
# Of a prompt, what is remembered with its reply, so that a reply's start can be guessed too.
PROMPT_ENDING = 8


def as_text(tokens: list[int]) -> str:
    """A character for each token, for the speed of str.rfind."""
    return "".join(map(chr, tokens))


class Guesser:
    def __init__(self) -> None:
        self.replies = ""

    def remember(self, prompt: list[int], reply: list[int]) -> None:
        self.replies = (self.replies + as_text(prompt[-PROMPT_ENDING:] + reply))[
            -REMEMBERED_TOKENS:
        ]

    def guess(self, tokens: list[int], batch_size: int) -> list[int]:
        """That the text goes on as it did when its last tokens last occurred.

        A longer match is more often right, and earns a longer guess.
        """
        text, guess = self.replies + as_text(tokens), ""
        for size in range(1, LONGEST_MATCH + 1):
            found = text.rfind(text[-size:], 0, -1)
            if found < 0:
                break
            length = min(size // 2 + SPARE_TOKENS // batch_size, LONGEST_GUESS)
            guess = text[found + size : found + size + length]
        return list(map(ord, guess))
