"""Sixteen people with names as long as names can be."""

from tests.servers import stacked, until

NAMES = [
    *(
        "Wilhelmina Wolfe",
        "Bartholomew Jnr",
        "Christopher-Lee",
        "Анастасия",
        "Bob",
        "Eve",
        "Henrietta Hughes",
    ),
    *("Priya", "Dev", "Zoë", "Gus", "Omar", "Maximilian Brown", "Tom", "Li"),
]
#: Everyone has a pair of eights against 17, and there are more to split.
EIGHTS = "8S " * 16 + "9D " + "8H " * 16 + "8C " + "8D 8D 8D 3C 3C 3C 3C " + "TC " * 30


def party_of_sixteen(cards=EIGHTS, **options):
    return stacked(cards, "party", seats=16, turns="together", bet_seconds=300, turn_seconds=300, **options)


async def split_in_four(client):
    for _ in range(3):
        await client.act("split")
        await until(lambda: client.decision)


async def all_stand(clients):
    for client in clients:
        while client.name in client.view.turns:
            await client.act("stand")
            await until(lambda client=client: client.decision or client.name not in client.view.turns)
