"""Taking the player's answer to a prompt: a bet, a move, or one of the other choices."""

from collections.abc import Callable
from dataclasses import dataclass

from bj_client.present.answers import YES, Choice
from bj_client.present.bets import side_stakes
from bj_client.present.bets.amounts import Stakes, read_bet
from bj_client.present.formats import format_of
from bj_client.present.news import News, Tone
from bj_client.present.prompts.prompt import Prompt, Topic
from bj_client.present.prompts.side_questions import Aside, before_starting, sure
from bj_client.session.going.moving import Moving
from bj_client.session.part import Part
from bj_client.session.playing.coaching import Coaching
from bj_client.session.playing.knocks import Knocks
from bj_client.session.playing.practice import Practice
from bj_client.session.playing.tricking import Tricking
from bj_client.session.tasks import Work
from bj_protocol.errors import Refusal
from bj_protocol.view import Phase


@dataclass
class Answers(Part):
    moving: Moving
    coaching: Coaching
    knocks: Knocks
    tricking: Tricking
    practice: Practice

    @property
    def prompt(self) -> Prompt:
        """The presenter's prompt, unless the player must first say whether they are sure."""
        return sure(question) if (question := self.confirmations.question) else self.presenter.prompt

    @property
    def asides(self) -> list[Aside]:
        return [*filter(None, [self.moving.call]), *self.knocks.asides]

    def choose_aside(self, aside: Aside, choice: Choice) -> None:
        if aside == self.moving.call:
            self.moving.answer_call(choice)
        else:
            self.knocks.answer(aside, choice)

    def choose(self, prompt: Prompt, choice: Choice) -> None:
        others: dict[str, Callable[[], Work]] = {
            "new_game": self.client.new_game,
            "take_back": self.client.take_back,
            "sit": self.moving.sit,
            "start": self.start_tournament,
            "odds": self.coaching.show_odds,
        }
        if prompt.topic == Topic.SURE:
            self.confirmations.answer(yes=choice == YES)
        elif prompt.topic == Topic.COUNT:
            self.coaching.mark(int(choice.id))
        elif prompt.topic == Topic.PRACTICE:
            self.practice.choose(choice)
        elif choice.id == "practice":
            self.practice.begin()
        elif choice in prompt.barred:
            self.refuse(choice.note)
        elif prompt.topic == Topic.TRICK:
            self.tricking.choose(choice)
        elif choice.id == "rethink":
            self.presenter.plan = None
        elif choice in prompt.sides and prompt.stakes:
            self.set_side_bets(side_stakes.stepped(self.presenter.side_bets, choice.id, prompt.stakes))
        elif choice.id == "go_back":
            self.moving.go_back()
        elif choice.id in others:
            self.tasks.do(others[choice.id]())
        else:
            self.confirmations.ask_first(
                choice.confirm,
                lambda: self.tasks.do(self.client.act(choice.id, prompt.number)),
                lambda: prompt.is_same(self.presenter.prompt),
            )

    def refuse(self, why: str) -> None:
        self.front.tell(News(why, Tone.REFUSAL))

    def bet(self, stakes: Stakes, text: str) -> None:
        view = self.client.view
        try:
            amount = read_bet(text, stakes)
        except Refusal as refusal:
            self.refuse((view and side_stakes.misplaced(text, view.rules)) or refusal.message)
            return
        if view and view.phase != Phase.BETTING and self.presenter.prompt.topic == Topic.SITTING_OUT:
            self.tasks.do(self.client.sit_out(False))
            self.refuse("Cards are out, so that bet was not placed. You are in from the next round.")
        else:
            self._place(amount, stakes)

    def set_side_bets(self, side_bets: dict[str, int]) -> None:
        """Side bets go with every bet from now on, and with one that is already down."""
        self.presenter.side_bets = side_bets
        if (seat := self.presenter.seat) and seat.bet and (stakes := self.presenter.prompt.stakes):
            self._place(seat.bet, stakes)

    def _place(self, amount: int, stakes: Stakes) -> None:
        side_bets, note = side_stakes.fitted(self.presenter.side_bets, amount, stakes.chips)
        if note:
            self.front.tell(News(note))
        self.presenter.sent_bet = amount
        self.tasks.do(self.client.bet(amount, stakes.round, side_bets))

    async def start_tournament(self) -> None:
        view, prompt, question = self.client.view, self.presenter.prompt, ""
        shuts_doors = view and not view.settings.called and format_of(view).shuts_doors
        if view and shuts_doors and prompt.topic == Topic.BEFORE_START and prompt.choices:
            question = before_starting(await self.client.who(), view)
        self.confirmations.ask_first(
            question,
            lambda: self.tasks.do(self.client.start_tournament()),
            lambda: self.presenter.prompt.topic == Topic.BEFORE_START,
        )
