"""Which felt a size gets."""

from bj_client.screen.draw import round_felt
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.draw.labels import Sight
from bj_client.screen.draw.list_felt import draw_list_felt


def draw_felt(canvas: Canvas, box: Box, sight: Sight) -> None:
    if round_felt.fits(box, sight):
        round_felt.draw_round_felt(canvas, box, sight)
    elif box.height > 0:
        draw_list_felt(canvas, box, sight)
    canvas.ground = "room"
