"""Which felt a size gets."""

from bj_client.screen.draw import round_felt
from bj_client.screen.draw.canvas import Box, Canvas
from bj_client.screen.draw.labels import Felt
from bj_client.screen.draw.list_felt import draw_list_felt


def draw_felt(canvas: Canvas, box: Box, felt: Felt) -> None:
    if round_felt.fits(box, felt):
        round_felt.draw_round_felt(canvas, box, felt)
    elif box.height > 0:
        draw_list_felt(canvas, box, felt)
    canvas.ground = "room"
