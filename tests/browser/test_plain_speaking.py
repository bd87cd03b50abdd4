"""The page takes what phones paste and type, and says in its own words what is the matter."""

from playwright.async_api import expect

from bj_protocol import CHIP
from tests.browser.sockets import QuietSocket
from tests.browsers import HOST
from tests.servers import stacked, until

# Where each of some words begins, from the left, in the element's text as it is laid out.
LEFT_EDGES = """(element, words) => words.map((word) => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), range = new Range();
  while (walker.nextNode() && !walker.currentNode.data.includes(word));
  const at = walker.currentNode.data.indexOf(word);
  range.setStart(walker.currentNode, at);
  range.setEnd(walker.currentNode, at + word.length);
  return range.getBoundingClientRect().x;
})"""


async def test_a_pasted_invitation_leads_to_its_table_and_opening_one_is_offered_only_if_allowed(
    casino, devices
):
    await casino.start()
    code = await (await casino.client("Bob")).open_table(private=True)
    ann = await devices.player(casino, "Ann", "")
    await expect(ann.button("Open a table")).to_be_visible()
    pasted = f"Come and play! http://{HOST}:{casino.port}/#{code.lower()} see you"
    await ann.enter("A private table's code", pasted)
    await ann.sees(f"Private table\ncode {code}", ".titles")
    await casino.start("player_tables = false")
    await expect(ann.button("Sit at party")).to_be_visible()
    await expect(ann.button("Open a table")).to_have_count(0)


async def test_right_to_left_names_keep_their_places_and_amounts_through_a_new_shoe_and_a_recap(
    casino, devices, deal
):
    deal("TC TH 9C 7H TS 8D")
    await casino.start("[tables.t]\npenetration = 0.01")
    ann = await devices.player(casino, "Ann", size=(820, 1180))
    players = [await casino.client(name, "t", token=f"token-{at}") for at, name in enumerate(("נועה", "אבי"))]
    await ann.sees("אבי\u2069 sat down", "#ticker")
    name, verb = await ann.page.locator("#ticker").evaluate(LEFT_EDGES, ["אבי", "sat"])
    assert name < verb
    await ann.command("/sitout")
    await ann.sees("SITTING OUT")
    await expect(ann.page.locator("#felt .shoe b")).to_be_hidden()
    for player in players:
        await player.bet(10 * CHIP)
    for player in players:
        await until(lambda player=player: player.decision)
        await player.act("stand")
    await until(lambda: players[0].balance == 110 * CHIP)
    await ann.sees("New shoe", "#felt .shoe")
    await ann.press("Menu", "Scores", "Recap")
    await expect(ann.page.locator(".series > svg polyline")).to_have_count(2)
    copied = await ann.field("For the group chat").input_value()
    assert "1. \u2068נועה\u2069 +10, 2. \u2068אבי\u2069 -10" in copied


async def test_a_socket_that_never_opens_gets_advice_after_a_while(casino, devices):
    await casino.start()
    ann = await devices.new()
    (await QuietSocket.under(ann)).up = False
    await ann.page.clock.install()
    await ann.page.goto(f"http://{HOST}:{casino.port}/")
    await ann.sees("cannot be reached")
    await ann.page.clock.fast_forward(20_000)
    await ann.sees("Private Relay")


async def test_two_notices_in_a_row_can_both_be_read(casino, devices):
    await casino.start(stacked("TC 6H 2H TD 2S 2D 9C", "casino"))
    ann = await devices.player(casino, "Ann")
    await ann.press("Menu", "Coach", "Reviews: off")
    await ann.bet(10)
    await ann.press("Hit")
    await ann.sees("14", "#prompt-text")
    await ann.press("Hit")
    await ann.sees("16", "#prompt-text")
    await ann.press("Stand")
    for words in ("With 10 2 2 against 6", "With 10 2 against 6"):
        await ann.sees(words, "#toast")
    assert (await ann.page.locator("#toast").inner_text()).count("it was better") == 2
