"""Which felt a size gets."""

from bj_client.present.felt import swept
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.draw.labels import Felt
from bj_client.screen.draw.list_felt import draw_list_felt
from bj_client.screen.draw.ranking import ranking_lines
from bj_client.screen.draw.round_felt import draw_round_felt


def draw_felt(canvas: Canvas, box: Box, felt: Felt) -> None:
    felt = felt._replace(view=swept(felt.view, felt.me))
    strip = ranking_lines(felt, box.width - 2, min(4, max(1, box.height // 5)) if box.height > 2 else 0)
    canvas.fill(box.rows(0, len(strip)), "plate")
    canvas.centre(box, *strip)
    box = box.rows(len(strip), box.height - len(strip))
    if not draw_round_felt(canvas, box, felt) and box.height > 0:
        draw_list_felt(canvas, box, felt)
    canvas.ground = "room"
