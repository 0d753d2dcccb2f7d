"""Regenerate the README's screenshot from the real program: `python -m docs.screenshot`.

It needs the `dev` extra and the DejaVu Sans Mono font.
"""

import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.pty_process import PtyProcess

CELL_WIDTH = 12
CELL_HEIGHT = 23
MARGIN = 14
FOREGROUND = "#dcdfe4"
BACKGROUND = "#1c1f26"
COLORS = {
    "black": "#000000", "red": "#e5534b", "green": "#3fb950", "brown": "#d9a521",
    "blue": "#4184e4", "magenta": "#c765d9", "cyan": "#2fb3c4", "white": "#d0d0d0",
    "brightwhite": "#ffffff", "brightbrown": "#f0e040", "brightyellow": "#f0e040",
}  # fmt: skip


def render_screen(screen):
    fonts = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 20) for weight in ("", "-Bold")]
    size = screen.columns * CELL_WIDTH + 2 * MARGIN, screen.lines * CELL_HEIGHT + 2 * MARGIN
    image = Image.new("RGB", size, BACKGROUND)
    draw = ImageDraw.Draw(image, "RGBA")
    for row in range(screen.lines):
        for col in range(screen.columns):
            char = screen.buffer[row][col]
            foreground = COLORS.get(char.fg, FOREGROUND)
            background = COLORS.get(char.bg, BACKGROUND)
            if char.reverse:
                foreground, background = background, foreground
            foreground += "90" if char.italics else "ff"  # The emulator stores faint as italic.
            x = MARGIN + col * CELL_WIDTH
            y = MARGIN + row * CELL_HEIGHT
            area = x, y, x + CELL_WIDTH - 1, y + CELL_HEIGHT - 1
            draw.rectangle(area, background)
            if char.data == "█":
                draw.rectangle(area, foreground)
            else:
                draw.text(
                    (x, y), char.data, _blend_colors(foreground, background), fonts[char.bold]
                )
    return image


def _blend_colors(foreground, background):
    """Composite the translucent `foreground` on `background`, because text is drawn opaque."""
    pixel = Image.new("RGB", (1, 1), background)
    ImageDraw.Draw(pixel, "RGBA").point((0, 0), foreground)
    return pixel.getpixel((0, 0))


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as home,
        PtyProcess("--step", 8, home_directory=home) as terminal,
    ):
        terminal.wait_for_text("Step 8")
        terminal.wait_until_quiet()
        render_screen(terminal.screen).save(
            Path(__file__).with_name("screenshot.png"), optimize=True
        )
