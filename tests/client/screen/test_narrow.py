"""Every scene's keys read whole at any width from 40."""

from bj_client.screen.draw.canvas import Canvas
from tests.servers import stacked
from tests.terminals import ENTER, ESCAPE, terminal


async def reads_whole(tty, *texts):
    await tty.shows(*texts)
    for width in range(40, 101):
        for height in (12, 30):
            canvas = Canvas(width, height)
            tty.screen.draw(canvas)
            drawn = "\n".join("".join(canvas.row(y)[0]) for y in range(height))
            assert all(text in drawn for text in texts), drawn


async def test_keys_and_chips_are_whole_in_every_scene(casino):
    await casino.start("starting_chips = 25000\n" + stacked("8S AD 8H 6C", "casino"))
    async with terminal(casino.address, name="fox") as tty:
        await reads_whole(tty, " more", " less", " amount", "25000 chips")
        tty.type("12000")
        await reads_whole(tty, " more", " less", " bet 12000", "25000 chips")
        tty.type(ENTER)
        await reads_whole(tty, " insure", " no insurance", " hint", "blackjack?")
        tty.type("n")
        await reads_whole(tty, " hit", " stand", " double", " split", " surrender", " hint", "YOUR TURN")
        tty.type("r")
        await reads_whole(tty, "SURE?", " yes", " no")
        tty.type("y")
        await tty.answer("again", "/history" + ENTER)
        await reads_whole(tty, " replay", " back", " older", " newer")
        tty.type("q")
        await tty.answer("again", ESCAPE)
        await reads_whole(tty, " sit", " watch", " open a table")
        tty.type("o")
        await reads_whole(tty, " open it", " change")


async def test_a_message_covers_neither_the_prompt_nor_a_second_row_of_keys(casino):
    await casino.start(stacked("8S 6D 9H 6C", "casino"))
    async with terminal(casino.address, (40, 30), name="fox") as tty:
        await tty.answer("YOUR BET", "5" + ENTER)
        await tty.answer("YOUR TURN", "p")
        await tty.shows("You can split only", "YOUR TURN", "H hit", "R surrender")


async def test_a_hint_of_several_lines_hides_nothing_on_the_felt(casino):
    await casino.start(stacked("8S 6D 8H TC", "casino"))
    async with terminal(casino.address, (40, 30), name="fox") as tty:
        await tty.answer("YOUR BET", "10" + ENTER)
        await tty.answer("YOUR TURN", "o")
        await tty.shows("★split", "busts", "▶ fox (you)", "YOUR TURN", "R surrender")
