"""The fullest table fits every screen."""

from tests.browsers import DESKTOP, PHONE, SIDEWAYS, SMALL_PHONE, TABLET
from tests.servers import stacked

FRIENDS = ["Bob", "Анастасия", "Christopher-Lee", "Dee", "Eve", "Flo"]
DEAL = "8C 9D 2H AS TC 5D 7S 6H 8H 9S 3C KD QH 6C 7H TD"

# What is off the screen, under something else, too small to read or tap, or scrolls.
FAULTS = """() => {
  const faults = [];
  const check = (selector, least) => document.querySelectorAll(selector).forEach((part) => {
    const box = part.getBoundingClientRect();
    const top = document.elementFromPoint(box.x + 4, box.y + box.height / 2);
    const inside = box.x >= 0 && box.y >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
    if (!inside || box.height < least || !part.contains(top)) faults.push(`${selector}: ${part.textContent}`);
  });
  check("#felt .own .card, #felt .dealer .card", 36);
  check("#felt .others .card", 22);
  check("#felt .spot b, #felt .tag b", 11);
  check("#choices button", 44);
  for (const part of document.querySelectorAll("html, body, #game, #table, #felt .cloth")) {
    const scrolls = part.scrollHeight > part.clientHeight || part.scrollWidth > part.clientWidth;
    if (scrolls) faults.push(`${part.tagName} ${part.id} scrolls`);
  }
  return faults;
}"""


async def test_seven_players_and_four_split_hands_are_all_in_view(casino, devices):
    cards = f"{DEAL} 8S 8D 2C"
    await casino.start("starting_chips = 25000\n" + stacked(cards, "casino", turn_seconds=300))
    ann = await devices.player(casino, "Ann", reduced_motion="reduce")
    friends = [await casino.client(name, "t") for name in FRIENDS]
    for friend in friends:
        await friend.bet(1_200_000)
    await ann.bet(1250)
    for hands in (2, 3, 4):
        await ann.press("Split")
        await ann.sees(f"Hand 1 of {hands}")
    assert await ann.cards() == ["8C 2C", "8D", "8S", "8H"]
    assert await ann.page.locator("#felt .spot b").all_inner_texts() == ["12000"] * 6 + ["5000"]
    for width, height in (SMALL_PHONE, PHONE, SIDEWAYS, TABLET, DESKTOP):
        await ann.page.set_viewport_size({"width": width, "height": height})
        assert await ann.page.evaluate(FAULTS) == [], (width, height)
