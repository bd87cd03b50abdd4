"""All that the dealer can say, by topic, with the face that she makes. She teases, and is never unkind."""

from typing import Literal

Mood = Literal["calm", "glad", "sly", "shocked", "sad"]

#: `remarks.py` says when each topic is true. Two shows in a row take alternate lines.
LINES: dict[str, tuple[Mood, list[str]]] = {
    "level_1": (
        "glad",
        [
            "Welcome, my dears. Three gentle hands, and then the claws come out.",
            "Good evening! I deal, you decide, and nobody goes home early.",
            "Paws on the table, everyone. We start small.",
            "Here we go. These three are for finding your feet.",
        ],
    ),
    "level_2": (
        "sly",
        [
            "Everyone gets a trick. Try to stay friends.",
            "You have been so polite. Let me fix that.",
            "Tricks! Look at your neighbour. Now look innocent.",
            "From here on, no hand is safe until I draw.",
        ],
    ),
    "level_3": (
        "sly",
        [
            "Bigger bets and fresh tricks. I hope you kept a list.",
            "New tricks for everyone. Old grudges are welcome.",
            "The stakes go up, and my whiskers are tingling.",
            "Last call for mischief. Spend it well.",
        ],
    ),
    "level_4": (
        "shocked",
        [
            "One hand, no tricks, no limit. Breathe.",
            "The final! Bet with your head or your heart. I take both.",
            "It all comes down to this. Even I am nervous.",
            "One more hand, and somebody gets to gloat.",
        ],
    ),
    "countdown": (
        "shocked",
        [
            "That was the last card. Let us start at the bottom.",
            "I have counted every chip. From last place, then.",
            "No peeking. We go from the bottom up.",
            "Hold on to something. Here come the places.",
        ],
    ),
    "winner": (
        "glad",
        [
            "{name} wins! I knew it all along. I did not.",
            "Take a bow, {name}. The rest of you were splendid too.",
            "{name}, you are my favourite. Until next time.",
            "A big hand for {name}! And I know about hands.",
        ],
    ),
    "winners": (
        "glad",
        [
            "{name} at the top together. There is room for all.",
            "A dead heat for {name}! Shall we settle it properly?",
        ],
    ),
    "leader": (
        "sly",
        [
            "{name} is in front. Everyone, wave.",
            "{name} leads. It is a lovely view, and a long way down.",
            "All eyes on {name}. I only mention it.",
            "The one to catch is {name}.",
            "Top of the pile: {name}. Do not get comfortable.",
            "{name} has the most chips. I thought you should all know.",
        ],
    ),
    "leaders": (
        "glad",
        [
            "{name} are level at the top. How cosy.",
            "Nothing between {name}. Somebody do something rash.",
            "The lead is shared by {name}. For now.",
            "I cannot get a whisker between {name}.",
            "{name}, neck and neck.",
            "It is crowded up there, with {name}.",
        ],
    ),
    "knocked_out": (
        "sad",
        [
            "{name} is out. Stay and heckle, my dear.",
            "That is the end of the road for {name}. What a ride.",
            "We have lost {name}. A round of applause, please.",
            "{name} is out of chips, but never out of our hearts.",
        ],
    ),
    "her_bust": (
        "sad",
        [
            "Oh dear. I always want one more.",
            "Bust. Please do not tell the management.",
            "I meant to do that.",
            "Too many! Go on, take your chips.",
            "That card was not supposed to be there.",
            "Well, that is one of my nine lives gone.",
            "You may cheer. Quietly.",
            "I have been dealing for years, and I still cannot count.",
        ],
    ),
    "her_blackjack": (
        "sly",
        [
            "Blackjack. I am almost embarrassed.",
            "Oh, look what I found.",
            "Two cards were all I needed. Sorry, darlings.",
            "I promise that I shuffled.",
        ],
    ),
    "all_lose": (
        "sly",
        [
            "All mine. I shall look after them nicely.",
            "Everybody loses! At least you did it together.",
            "A clean sweep. I do like a tidy table.",
            "Thank you all for your generous donations.",
        ],
    ),
    "all_win": (
        "sad",
        [
            "Every one of you? This is bullying.",
            "Everybody wins. I need a lie-down.",
            "I am paying the whole room. Enjoy it.",
            "Not one loser? Who taught you lot?",
        ],
    ),
    "blackjack": (
        "glad",
        [
            "Blackjack for {name}. Beautifully done, by me.",
            "{name} makes it look easy. Two cards, {chips} chips.",
            "An ace and a ten! Frame it, {name}.",
            "{name} has the perfect hand, and knows it.",
            "Twenty-one on the nose for {name}.",
            "I hope that you are buying the snacks, {name}.",
        ],
    ),
    "double": (
        "shocked",
        [
            "{name} doubled, and it paid. The nerve!",
            "Twice the bet and twice the grin, {name}.",
            "One card was all that {name} needed. Here is {chips}.",
            "Fortune favours {name}, who doubled.",
        ],
    ),
    "bad_beat": (
        "sad",
        [
            "Twenty, {name}, and it was not enough. I feel awful.",
            "{name} did everything right. Blame me.",
            "Losing with twenty builds character, {name}.",
            "Somebody give {name} a hug. That twenty deserved better.",
        ],
    ),
    "hero": (
        "glad",
        [
            "{chips} for {name}. Nicely judged.",
            "The best of that hand goes to {name}.",
            "{name} takes {chips} off me, and so politely.",
            "Whatever {name} is doing, it is working.",
            "I shall miss those {chips} chips, {name}.",
            "Well played, {name}. I am taking notes.",
        ],
    ),
    "bust": (
        "glad",
        [
            "{count}, {name}. I admire the ambition.",
            "{name} went for it. The card did not.",
            "So close, {name}, if the game were called {count}.",
            "Chin up, {name}. Brave is the next best thing to lucky.",
        ],
    ),
    "any_hand": (
        "calm",
        [
            "And on we go.",
            "Chips come, chips go. Mostly go.",
            "I never tire of this.",
            "I have a feeling about the next one.",
            "Steady, everyone.",
            "Shake it off. Fresh cards are coming.",
        ],
    ),
    "streak": (
        "shocked",
        [
            "That is {count} in a row for {name}. Are you counting my cards?",
            "{name} has won {count} running. Somebody open a window.",
            "{count} straight wins, {name}! Leave some for the others.",
            "I cannot stop {name}. That makes {count} in a row.",
            "Again, {name}? That is {count} without a miss.",
            "{count} on the trot. May I rub your head for luck, {name}?",
        ],
    ),
    "at_last": (
        "glad",
        [
            "At last, {name}! After {count} losses, you earned that.",
            "{name} wins one! I was starting to worry.",
            "The sun comes out for {name}, after {count} wet hands.",
            "Welcome back, {name}. We missed you.",
        ],
    ),
    "slump": (
        "sad",
        [
            "That is {count} in a row, {name}. It is me, not you.",
            "{name} is saving all the luck for the final.",
            "{count} losses running, and {name} is still here. That is class.",
            "I owe you a good card, {name}. I owe you {count}.",
        ],
    ),
    "escape": (
        "shocked",
        [
            "{name} was bust a moment ago, and now I am paying. Outrageous.",
            "From bust to winner! How do you sleep, {name}?",
            "I saw that bust, {name}. I saw it with my own eyes.",
            "{name} climbs out of the bin and wins. Bravo.",
        ],
    ),
    "survivor": (
        "glad",
        [
            "{name} wins anyway. Nice try, {other}.",
            "All that trouble, {other}, and {name} still gets paid.",
            "{name} would like to thank {other} for the help.",
            "It takes more than {other} to stop {name}.",
        ],
    ),
    "revenge": (
        "sly",
        [
            "Revenge! {name} has not forgotten, {other}.",
            "You started it, {other}. {name} is only finishing it.",
            "I wondered when {name} would pay {other} back.",
            "What goes around comes around, {other}.",
            "{name} has been waiting for this, {other}.",
            "And that makes you even, {name} and {other}. Probably.",
        ],
    ),
    "picked_on": (
        "shocked",
        [
            "Poor {other}! That is the {nth} time.",
            "For the {nth} time, it is {other}. Take it as a compliment.",
            "{other} again? That is the {nth} trick. What did you do?",
            "The {nth} trick on {other}. It is hard to be popular.",
        ],
    ),
    "rescue": (
        "glad",
        [
            "{name} saves {other}? In my show? How sweet.",
            "That is a kindness, {name}. Did you mean it?",
            "{other} owes {name} a drink.",
            "A rescue! Remember this one, {other}.",
        ],
    ),
    "bust_passed": (
        "sly",
        [
            "A present for you, {other}. It is only slightly bust.",
            "{name} would like {other} to have this. No, really.",
            "Hot potato, {other}!",
            "{name} is done with that hand. Enjoy it, {other}.",
            "One bust, hardly used, now belongs to {other}.",
            "How generous of {name}. Do not open it, {other}.",
        ],
    ),
    "swap": (
        "sly",
        [
            "{name} prefers your cards, {other}.",
            "Fair exchange is no robbery. Is it, {other}?",
            "{name} has been admiring that hand for a while.",
            "All change! Mind your fingers, {other}.",
            "{other} built it, and {name} moves in.",
            "{name} is only borrowing it, {other}. For ever.",
        ],
    ),
    "undo": (
        "sly",
        [
            "{name} would like that card back, {other}.",
            "Were you using that, {other}?",
            "{name} thinks that {other} has too many cards.",
            "Now you see it, {other}. Now you do not.",
            "A little trim for {other}, courtesy of {name}.",
            "That last card never happened, {other}. Ask {name}.",
        ],
    ),
    "extra": (
        "sly",
        [
            "{name} thinks that {other} looks hungry.",
            "One more for {other}. {name} insists.",
            "Special delivery for {other}!",
            "You did not order this, {other}. {name} did.",
            "Room for a little one, {other}?",
            "{name} has sent a card over, {other}. With love.",
            "Open wide, {other}.",
            "Do not look at me, {other}. Look at {name}.",
        ],
    ),
    "own_undo": (
        "glad",
        [
            "{name} would like to pretend that never happened.",
            "Second thoughts, {name}? Granted.",
            "If only life worked like that, {name}.",
            "{name} turns back time.",
            "What card? I saw no card, {name}.",
            "Let us try that again, {name}, with less.",
        ],
    ),
    "own_extra": (
        "shocked",
        [
            "{name} wants one more. Are you sure?",
            "A trick on yourself, {name}? Bold.",
            "{name} goes back for seconds.",
            "Help yourself, {name}. Good luck.",
        ],
    ),
    "bailout": (
        "glad",
        [
            "Here, {name}, have some of mine. Nobody leaves my table.",
            "I found these behind your ear, {name}.",
            "A little something for {name}. Do not spend it all at once.",
            "{name} is back in, with my compliments.",
            "Shh, {name}. These fell off the table.",
            "Every comeback starts somewhere, {name}.",
        ],
    ),
    "bailout_again": (
        "sad",
        [
            "Your {nth} bailout, {name}. I shall open an account.",
            "That is the {nth} time, {name}. We must stop meeting like this.",
            "{name} again! The {nth} one comes with a biscuit.",
            "A {nth} bailout for {name}. I believe in you. I have to.",
            "The usual, {name}? That is your {nth}.",
            "For the {nth} time, {name}, and with no hard feelings.",
        ],
    ),
}
