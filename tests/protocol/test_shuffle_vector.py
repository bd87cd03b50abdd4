"""The test vector of docs/internals/fairness.md, worked out from its words and by the real shuffle."""

import hashlib
import re
from pathlib import Path

import pytest

from bj_protocol.shuffle import Shuffle, digest

PAGE = (Path(__file__).parents[2] / "docs/internals/fairness.md").read_text("utf-8")
VECTOR = dict(re.findall(r"^(\w[\w ,-]*?): +(.+)$", PAGE.split("```text")[1].split("```")[0], re.MULTILINE))
SEED, *ENTROPIES = (bytes.fromhex(VECTOR[key]) for key in ("seed", "entropy 1", "entropy 2"))


def by_the_page(decks, sets):
    """Each card with its coin, in dealing order."""
    cards = [rank + suit for _ in range(decks) for suit in "CDHS" for rank in "A23456789TJQK"]
    stream = hashlib.shake_256(SEED + ENTROPIES[0] + ENTROPIES[1]).digest(16 * len(cards) * sets)
    keys = (int.from_bytes(stream[at : at + 16], "big") for at in range(0, len(stream), 16))
    dealt = [pair for _ in range(sets) for pair in sorted((next(keys), card) for card in cards)]
    return [(card, 11 if key % 2 else 1) for key, card in dealt]


def test_the_pages_hashes_are_right():
    for secret, key in zip([SEED, *ENTROPIES], ["commitment", "pledge 1", "pledge 2"], strict=True):
        assert hashlib.sha256(secret).hexdigest() == digest(secret).hex() == VECTOR[key]


def test_the_pages_cards_and_coins_are_right():
    one, six = by_the_page(1, 2), by_the_page(6, 1)
    assert [card for card, _ in one[:13]] == VECTOR["one deck, cards 1-13"].split()
    assert [str(coin) for _, coin in one[:13]] == VECTOR["one deck, coins 1-13"].split()
    assert [card for card, _ in one[52:57]] == VECTOR["one deck, cards 53-57"].split()
    assert [card for card, _ in six[:13]] == VECTOR["six decks, cards 1-13"].split()


@pytest.mark.parametrize("decks", [1, 2, 6, 8])
def test_the_real_shuffle_follows_the_page_past_the_end_of_the_shoe(decks):
    shuffle = Shuffle(SEED, ENTROPIES, decks)
    assert [(shuffle.card(at), shuffle.coin(at)) for at in range(3 * 52 * decks)] == by_the_page(decks, 3)
