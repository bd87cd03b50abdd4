"""The player's trick in a show. Their choice is sent whenever it is asked for, while it still holds."""

from dataclasses import dataclass

from bj_client.present.answers import Choice, name_meant, tidy, wrong
from bj_client.present.prompts.trick_prompt import NOT_NOW, plan_of, trick_prompt
from bj_client.session.commands import slash
from bj_client.session.part import Part


@dataclass
class Tricking(Part):
    _answered: object = None

    def choose(self, choice: Choice) -> None:
        if view := self.presenter.view:
            self.presenter.plan = plan_of(choice, view, self.client.name)
            self.send_if_asked()

    def send_if_asked(self) -> None:
        """This goes by the table as it is, and not as it has been shown, so that nobody waits for it."""
        view, decision, plan = self.client.view, self.client.decision, self.presenter.plan
        if view and decision and decision.targets and plan and decision is not self._answered:
            is_legal = not plan.target or plan.target in decision.targets
            if is_legal and plan.holds(view, self.client.name):
                self._answered, action = decision, decision.options[0] if plan.target else NOT_NOW.id
                self.tasks.do(self.client.act(action, decision.turn, target=plan.target or None))

    @slash("trick", "NAME", "In a show, play your trick on their hand; me is yourself")
    def _trick(self, rest: str) -> None:
        view, seat = self.presenter.view, self.presenter.seat
        if not (view and seat and seat.trick):
            raise wrong("You hold no trick. Everyone gets one in levels 2 and 3 of a show.")
        if not (prompt := trick_prompt(view, seat, None)):
            raise wrong("A trick is played once your hand is finished, on a hand that it fits.")
        name = seat.name if tidy(rest) == "me" else name_meant(rest, view.seats)
        self.choose(prompt.read(str(view.seats[name].number) if name else rest))
