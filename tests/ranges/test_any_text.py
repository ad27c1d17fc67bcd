import random

from range_laws import check_hands

CARDS = [
    "A",
    "K",
    "4",
    "10",
    "As",
    "2d",
    "7♥",
    "*",
    "*x",
    "*y",
    "R",
    "O",
    "$L",
    "$Ws",
    "[2-6]",
    "[T+]",
    "x",
    "??",
]
STRAYS = [*"()[]{},:!|@$-%.? 0sx\n\x00\x1b\u200b\ud800⑩", "@0", "[A-5]"]


def random_range(rng, depth=0):
    if depth < 2 and rng.random() < 0.4:
        text = f"({random_range(rng, depth + 1)}{rng.choice(',,:!')}{random_range(rng, depth + 1)})"
    else:
        text = rng.choice(["{}{}{}", "{}{}{}", "{{{}{}}}{}", "({}{}){}", "{}-{}-{}"]).format(
            *rng.choices(CARDS, k=3)
        )
    return text + rng.choice(["", "", "@50", "@0.0001"])


def random_text(rng):
    text = random_range(rng) + rng.choice(["", "", "|9h", "|$L*Kc", "|9h5cQdQh"])
    if rng.random() < 0.4:
        place = rng.randrange(len(text))
        text = text[:place] + rng.choice(STRAYS) + text[place + rng.randrange(2) :]
    return text


def test_any_text_is_a_lawful_range_or_is_refused_in_plain_words():
    rng = random.Random(1)
    parsed = sum(check_hands([random_text(rng), random_text(rng)]) for _ in range(50))
    assert 25 < parsed < 75
