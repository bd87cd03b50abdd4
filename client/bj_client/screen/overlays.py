"""What is laid over any scene: a message, a question, an aside, the text field, and the alarm."""

from bj_client.present.prompts.prompt import Prompt, Topic
from bj_client.present.prompts.side_questions import Aside
from bj_client.screen.draw.bars import Key, draw_keys, keys_of
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.felt.labels import Felt, clock
from bj_client.terminal.lines import Line, clip, joined, line_width, pad, width_of, wrap


def draw_message(canvas: Canvas, message: Line, last_row: int) -> None:
    """A long message grows upwards from `last_row`."""
    lines = wrap(message, max(8, canvas.width - 2)) if message else []
    for y, line in enumerate(lines, last_row + 1 - len(lines)):
        canvas.fill(Box(0, y, canvas.width), "room")
        canvas.write(1, y, line)


def draw_question(canvas: Canvas, prompt: Prompt) -> None:
    canvas.buttons.clear()
    canvas.fill(Box(0, canvas.prompt_top, canvas.width, canvas.height - canvas.prompt_top), "room")
    draw_message(canvas, [("badge", f" {prompt.title} "), ("strong", f" {prompt.text}")], canvas.height - 2)
    draw_keys(canvas, keys_of(prompt))


def draw_field(canvas: Canvas, label: str) -> None:
    y = canvas.height - 1
    canvas.fill(Box(0, canvas.keys_top, canvas.width, canvas.height - canvas.keys_top), "bar")
    x = canvas.put(1, y, f" {label} ", "key") + 1
    canvas.field = Box(x, y, canvas.width - x - 1)


def draw_aside(canvas: Canvas, aside: Aside) -> None:
    """An aside goes over the top bar, where it hides no card and no question."""
    keys = [Key(choice.key, choice.label) for choice in aside.choices]
    room = canvas.width - sum(line_width(key.line(tight=False)) + 1 for key in keys)
    text = f" {clip(aside.text if width_of(aside.text) + 2 <= room else aside.brief, max(1, room - 2))} "
    canvas.fill(Box(0, 0, canvas.width), "bar")
    x = canvas.put(max(0, room - width_of(text)) // 2, 0, text, "badge")
    for key in keys:
        start, x = x + 1, canvas.write(x + 1, 0, key.line(tight=False))
        canvas.buttons.append((Box(start, 0, x - start), key.key))


def draw_alarm(canvas: Canvas, text: str) -> None:
    lines = wrap([("alarm", f"!!! {text}")], max(8, canvas.width - 2))[: max(1, canvas.height // 8)]
    for y, line in enumerate(lines):
        canvas.put(0, y, pad(" " + "".join(text for _, text in line), canvas.width), "alarm")


def turn_reminder(felt: Felt, prompt: Prompt) -> Line:
    """The line that reminds a player who is reading or typing while the table waits for them."""
    is_timed = prompt.topic in (Topic.BET, Topic.COUNT, Topic.TRICK) and felt.seconds is not None
    if not (is_timed or prompt.topic == Topic.MOVE):
        return []
    return joined(
        [("badge", f" {prompt.title} "), ("", " Esc takes you back to it.")], clock(felt, 10), by="  "
    )
