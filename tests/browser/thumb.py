"""An evening on the page, played at random as a thumb would, beside a friend. Both are hosts.

The thumb keeps its own account of what its taps meant, and holds the button's label and the server to it.
"""

import asyncio
import random
import time
from collections import Counter

from playwright.async_api import expect

from bj_protocol import CHIP, format_chips
from bj_protocol import commands as cmd
from bj_protocol.cards import DECK, VALUE
from bj_protocol.record import record_of
from tests.browser.sockets import QuietSocket
from tests.browsers import DOUBLE_TAP_SECONDS, HOST
from tests.servers import stacked, until

LARGEST, CHIPS, SIDE_STEPS = 200, (1, 5, 25, 100), (1, 5, 25)
#: The most rounds that are added to an evening in which something has not yet been done.
EXTRA_ROUNDS = 15
SIDES = {"perfect_pairs": "Pairs", "twenty_one_plus_three": "21+3"}
TYPED = {"7": 7, " 30 ": 30, "$12": 12, "٤٥": 45, "0.1k": 100, "all": LARGEST, "60 chips": 60}
#: Each page's title, and the taps that lead to it.
PAGES = {
    "Rules": ("Menu", "This table", "Rules"),
    "Standings": ("Menu", "Scores"),
    "Who is here": ("Menu", "This table", "Who is here"),
    "Settings": ("Menu", "Settings"),
    "Help": ("Menu", "Help"),
    "Host": ("Run the night",),
}

# Whatever is put before the player's eyes: the result on the felt, and each notice.
NOTE_WHAT_IS_TOLD = """
new MutationObserver(() => {
  const told = [...document.querySelectorAll("#felt .result, #toast > *")].filter((part) => !part.noted);
  for (const part of told) {
    part.noted = true;
    noteTold(part.textContent);
  }
}).observe(document, { childList: true, subtree: true });
"""

# The second lands on whatever is there by then. A machine too busy for a double tap leaves it out.
DOUBLE_TAP = """async (button, gap) => {
  const box = button.getBoundingClientRect(), began = performance.now();
  const [clientX, clientY] = [box.x + box.width / 2, box.y + box.height / 2];
  const place = { bubbles: true, cancelable: true, clientX, clientY };
  for (const detail of [1, 2]) {
    const target = detail === 1 ? button : document.elementFromPoint(place.clientX, place.clientY);
    if (performance.now() - began > 400) return;
    target.dispatchEvent(new PointerEvent("pointerdown", place));
    target.dispatchEvent(new MouseEvent("click", { ...place, detail }));
    await new Promise((go) => setTimeout(go, gap));
  }
}"""


class Evening:
    def __init__(self, casino, devices, seed):
        self._casino, self._devices, self._random = casino, devices, random.Random(seed)
        #: How often each thing was done.
        self.done = Counter()
        self._told, self._tapped_at, self._stepped_at = [], 0.0, 0.0
        # The thumb's account: the amount being made up, the bet that is down, the last one, and side bets.
        self._draft = self._down = self._last = 0
        self._sides = dict.fromkeys(SIDES, 0)
        self._moves = []

    async def play(self, rounds, prepare=None, on_until_done=frozenset()):
        """`prepare` is given the phone's tab before the page is loaded."""
        cards = " ".join(self._random.choices(DECK, k=25 * (rounds + EXTRA_ROUNDS)))
        table = stacked(
            cards, "party", max_bet=LARGEST, bet_seconds=3000, turn_seconds=3000, turns="together"
        )
        await self._casino.start(f"starting_chips = 1000000\n{table}")
        self._bob = await self._casino.client("Bob", "t")
        await self._bob.unlock_host(self._casino.host_key)
        self._tab = await self._devices.new(reduced_motion="reduce")
        await self._tab.page.context.expose_function("noteTold", self._told.append)
        await self._tab.page.context.add_init_script(NOTE_WHAT_IS_TOLD)
        self._socket = await QuietSocket.under(self._tab)
        if prepare:
            await prepare(self._tab)
        await self._tab.page.goto(f"http://{HOST}:{self._casino.port}/host#{self._casino.host_key}")
        await self._tab.log_in("Ann")
        await self._tab.first_side_bet()
        self._sides["perfect_pairs"] = 1
        for played in range(rounds + EXTRA_ROUNDS):
            if played >= rounds and on_until_done <= set(self.done):
                break
            await self._bet()
            await self._play_round()
            assert self._devices.faults == []

    @property
    def _view(self):
        return self._casino.table("t").view

    @property
    def _seat(self):
        return self._view.seats["Ann"]

    async def _do_one_of(self, weights):
        """What has not been done yet is far likelier, so that a short evening has some of everything."""
        favoured = [
            weight * (1 if self.done[action.__name__.strip("_")] else 10)
            for action, weight in weights.items()
        ]
        (action,) = self._random.choices(list(weights), favoured)
        self.done[action.__name__.strip("_")] += 1
        await action()

    async def _tap(self, button):
        """Now and then twice, which must count once."""
        await asyncio.sleep(self._tapped_at + DOUBLE_TAP_SECONDS - time.monotonic())
        if self._random.random() < 0.3:
            self.done["double_tap"] += 1
            await expect(button).to_be_enabled()
            await button.evaluate(DOUBLE_TAP, self._random.choice([0, 60, 200]))
        else:
            await button.tap()
        self._tapped_at = time.monotonic()

    async def _lift_from_the_side_bets(self):
        """Once they are drawn anew, a quick tap there is taken for the second of a double tap."""
        await asyncio.sleep(self._stepped_at + DOUBLE_TAP_SECONDS - time.monotonic())

    async def _is_told(self, words):
        try:
            await until(lambda: any(words in text for text in self._told))
        except TimeoutError:
            raise AssertionError(f"Never told {words!r}, only {self._told}") from None

    # Betting

    async def _bet(self):
        await self._lift_from_the_side_bets()
        await self._tab.sees("YOUR BET", "#prompt-title")
        for _ in range(self._random.randint(2, 6)):
            has_amount = bool(self._draft or self._repeat)
            await self._do_one_of(
                {
                    self._chip: 8,
                    self._type: 2,
                    self._side_bet: 4,
                    self._clear: 2 * bool(self._draft),
                    self._twice: 2 * has_amount,
                    self._place: 3 * has_amount,
                    self._place_into_silence: bool(self._draft and self._draft != self._down),
                    self._take_back: 4 * bool(self._down and not self._draft),
                    self._be_given_chips: 0.5,
                    self._run_the_night: 2,
                    self._be_called_away: 0.5,
                    self._wander: 3,
                }
            )
            await self._check_bet()
        while self._draft or not self._down:
            await (self._place() if self._draft or self._repeat else self._chip())
            await self._check_bet()

    @property
    def _repeat(self):
        return 0 if self._down else self._last

    def _sides_with(self, bet):
        return {name: min(stake, bet) for name, stake in self._sides.items() if stake and bet}

    async def _check_bet(self):
        amount = self._draft or self._repeat
        on_top = sum(self._sides_with(amount).values())
        label = f"Bet {amount}{f' + {on_top}' if on_top else ''}" if amount else "Bet"
        if self._draft and self._down:
            label += " instead"
        elif amount and not (self._draft or on_top):
            label += " again"
        await expect(self._tab.page.locator("#place")).to_have_text(label)
        await self._tab.sees("Waiting for Bob" if self._down else "YOUR BET", "#prompt")
        sides = [f"{SIDES[name]}: {stake or 'off'}" for name, stake in self._sides.items()]
        await expect(self._tab.page.locator("#sides button")).to_have_text(sides)
        meant = (
            self._down * CHIP,
            {name: stake * CHIP for name, stake in self._sides_with(self._down).items()},
        )
        try:
            await until(lambda: (self._seat.bet, self._seat.side_bets) == meant)
        except TimeoutError:
            raise AssertionError(f"The taps meant {meant}, but the seat is {self._seat}") from None

    async def _set_draft(self, chips):
        self._draft = min(chips, LARGEST)
        shown = await self._tab.field("Bet").input_value()
        assert shown == str(self._draft or ""), f"The taps meant {self._draft}, but the field has {shown}"

    async def _chip(self):
        for chip in self._random.choices(CHIPS, (2, 4, 3, 1), k=self._random.randint(1, 3)):
            await self._tab.button(f"Add {chip}").tap()
            await self._set_draft(self._draft + chip)

    async def _twice(self):
        await self._tab.button("×2").tap()
        await self._set_draft(2 * (self._draft or self._repeat))

    async def _clear(self):
        await self._tap(self._tab.button("Clear"))
        await self._set_draft(0)

    async def _type(self):
        text, self._draft = self._random.choice(list(TYPED.items()))
        await self._tab.field("Bet").fill(text)

    async def _side_bet(self):
        name = self._random.choice(list(SIDES))
        await self._tab.button(SIDES[name]).tap()
        self._stepped_at = time.monotonic()
        self._sides[name] = next((step for step in SIDE_STEPS if step > self._sides[name]), 0)

    async def _place(self):
        await self._tap(self._tab.page.locator("#place"))
        self._down = self._last = self._draft or self._repeat
        self._draft = 0

    async def _place_into_silence(self):
        self._told.clear()
        self._socket.go_quiet()
        await self._tap(self._tab.page.locator("#place"))
        await self._socket.drop()
        await self._is_told(f"Your bet of {self._draft} chip")

    async def _take_back(self):
        await self._tap(self._tab.button("Take back"))
        self._down = 0

    async def _be_given_chips(self):
        self._told.clear()
        before, gift = self._seat.balance + self._seat.staked, self._random.randint(2, 50) * CHIP
        if offline := self._random.random() < 0.5:
            await self._go_offline()
        await self._bob.request(cmd.Grant("Ann", gift))
        self._socket.up = True
        went = f"went from {format_chips(before)} to {format_chips(before + gift)}"
        await self._is_told(went if offline else f"gave Ann {format_chips(gift)} chips")

    # Going astray, at a bet or in a hand

    async def _wander(self):
        await self._do_one_of({self._read_a_page: 2, self._reload: 2, self._second_tab: 1, self._cut: 2})

    async def _read_a_page(self):
        page, taps = self._random.choice(list(PAGES.items()))
        await self._taps(*taps)
        await expect(self._tab.page.get_by_role("dialog", name=page)).to_be_visible()
        await self._taps("Close")

    async def _taps(self, *names):
        for name in names:
            await self._tap(self._tab.button(name).first)

    # As a host. Each control must do its thing once, and leave the bet that is being made up alone.

    async def _run_the_night(self):
        await self._taps("Run the night")
        await self._do_one_of(
            {self._move_own_chips: 2, self._pause: 1, self._count_last_hands: 2, self._think_better_of_it: 1}
        )

    async def _move_own_chips(self):
        self._told.clear()
        before, change = self._seat.balance + self._seat.staked, self._random.choice([50, -50])
        await self._taps("Ann", "Give 50" if change > 0 else "Take 50")
        await self._is_told("50 chips")
        await self._tab.sees(
            f"Ann: host and owner, {format_chips(before + change * CHIP)} chips", "#sheet-body"
        )
        await self._taps("Close")
        assert self._seat.balance + self._seat.staked == before + change * CHIP

    async def _taps_under_more(self, name):
        await self._tap(self._tab.page.get_by_text("More", exact=True))
        await self._taps(name)

    async def _pause(self):
        paused = self._view.paused
        await (self._taps("Resume") if paused else self._taps_under_more("Pause"))
        await until(lambda: self._view.paused != paused)

    async def _count_last_hands(self):
        counting = self._view.last_hands is not None
        await self._taps_under_more("Call off the last hands" if counting else "Last three hands")
        await until(lambda: self._view.last_hands == (None if counting else 3))

    async def _think_better_of_it(self):
        await self._taps("Bob", self._random.choice(["Kick", "Ban", "Skip"]), "Cancel", "Close")
        assert self._bob.connected and not self._view.seats["Bob"].sitting_out

    async def _be_called_away(self):
        """A tournament that the thumb turns down, and that the friend then closes."""
        await self._bob.request(cmd.CallTournament())
        await self._tap(self._tab.page.locator("#call").get_by_role("button", name="Ignore"))
        await until(lambda: self._casino.table("tournament").view.call.declined == ["Ann"])
        await self._bob.request(cmd.CloseTable("tournament"))

    async def _reload(self):
        await self._tab.page.reload()
        await expect(self._tab.page.locator("#game")).to_be_visible()
        self._draft = 0

    async def _second_tab(self):
        """A new tab knows only what the server does: the bet that is down."""
        first, second = self._tab, await self._tab.another()
        await first.sees("somewhere else", "#door-text")
        await expect(second.page.locator("#game")).to_be_visible()
        self._draft = 0
        if self._random.random() < 0.5:
            await first.press("Play here")
            await second.sees("somewhere else", "#door-text")
            await second.page.close()
        else:
            await first.page.close()
            self._tab, self._last = second, self._down
            self._sides = dict.fromkeys(SIDES, 0) | self._sides_with(self._down)

    async def _go_offline(self):
        await self._lift_from_the_side_bets()
        await self._socket.drop(for_now=True)
        await self._tab.sees("Reconnecting", "#trouble")
        await until(lambda: self._seat.away)

    async def _cut(self):
        await self._go_offline()
        self._socket.up = True
        await expect(self._tab.page.locator("#trouble")).to_be_empty()

    # The hand

    async def _play_round(self):
        bet, sides, self._moves = self._down, self._sides_with(self._down), []
        number, before = self._view.round, self._seat.balance + self._seat.staked
        self._told.clear()
        is_last = self._view.last_hands == 1
        await self._bob.bet(CHIP)
        await until(lambda: self._view.deal.round == number)
        while self._view.round == number:
            if "Bob" in self._view.turns:
                await self._bobs_move()
            else:
                await self._do_one_of({self._move: 10, self._wander: 2, self._miss_the_hand: 1.5})
        saw_the_end = self._socket.up
        self._down, self._socket.up = 0, True
        steps = enumerate(self._view.deal.steps)
        own = [what for at, (seat, _, what) in steps if seat == self._seat.number and at not in self._auto]
        assert [what for what in own if what not in VALUE] == self._moves
        (mine,) = (bettor for bettor in record_of(self._view).bettors if bettor.name == "Ann")
        assert (mine.bet, mine.side_bets) == (
            bet * CHIP,
            {name: stake * CHIP for name, stake in sides.items()},
        )
        net = self._seat.balance - before
        await self._is_told(
            f"you {'won' if net > 0 else 'lost'} {format_chips(abs(net))}" if net else "broke even"
        )
        # No round at a stacked table counts, so its ending is not repeated to one who was away.
        if is_last and saw_the_end:
            self.done["night_ended"] += 1
            await self._is_told("The night is over")

    @property
    def _auto(self):
        return self._view.deal.auto_steps

    async def _bobs_move(self):
        decision = self._view.turns["Bob"]
        await until(lambda: self._bob.decision == decision)
        await self._bob.act("stand" if "stand" in decision.options else "decline")
        await until(lambda: self._view.turns.get("Bob") != decision)

    async def _move(self):
        decision = self._view.turns["Ann"]
        move = "split" if "split" in decision.options else self._random.choice(decision.options)
        await self._tab.sees("YOUR TURN", "#prompt-title")
        await self._tap(self._tab.page.locator(f"#choices[data-turn='{decision.turn}'] [data-id={move}]"))
        if move == "surrender":
            await self._tap(self._tab.button("Yes"))
        self._moves.append(move)
        await until(lambda: self._view.turns.get("Ann") != decision)

    async def _miss_the_hand(self):
        await self._go_offline()
        while self._view.cards_are_out:
            await (self._bobs_move() if "Bob" in self._view.turns else self._bob.request(cmd.Skip("Ann")))
