"""The style of each role, in the terminal's own 16 colors, and the theme of stock widgets."""

from rich.style import Style
from textual.theme import Theme

# Text keeps the default color and colored backgrounds take black, so that every role is legible
# on dark and light terminals. Bold black is avoided: many terminals show it as gray.
DIM = Style(dim=True)
BOLD = Style(bold=True)
SELECTED = Style(reverse=True)
ACCENT = Style(color="cyan")
ALERT = Style(color="red", bold=True)
ENDPOINT = Style(color="magenta", bold=True)
PRUNED = Style(color="red")
GOOD = Style(color="green", bold=True)
PATH = Style(color="black", bgcolor="cyan")
CURRENT = Style(color="black", bgcolor="yellow")
FOUND = Style(color="black", bgcolor="green")
HOT = Style(color="bright_white", bgcolor="red")

TERMINAL_THEME = Theme(
    name="terminal",
    ansi=True,
    primary="ansi_cyan",
    secondary="ansi_cyan",
    accent="ansi_cyan",
    warning="ansi_yellow",
    error="ansi_red",
    success="ansi_green",
    foreground="ansi_default",
    background="ansi_default",
    surface="ansi_default",
    panel="ansi_default",
    boost="ansi_default",
    variables={
        "ansi-background": "ansi_default",
        "ansi-foreground": "ansi_default",
        "border": "ansi_cyan",
        "border-blurred": "ansi_default",
        "block-cursor-foreground": "ansi_default",
        "block-cursor-background": "ansi_default",
        "block-cursor-text-style": "reverse",
        "block-cursor-blurred-foreground": "ansi_default",
        "block-cursor-blurred-background": "ansi_default",
        "block-cursor-blurred-text-style": "reverse",
        "block-hover-background": "ansi_default",
        "input-cursor-foreground": "ansi_default",
        "input-cursor-background": "ansi_default",
        "input-cursor-text-style": "reverse",
        "input-selection-foreground": "ansi_black",
        "input-selection-background": "ansi_cyan",
        "screen-selection-foreground": "ansi_black",
        "screen-selection-background": "ansi_cyan",
        "scrollbar": "ansi_cyan",
        "scrollbar-hover": "ansi_cyan",
        "scrollbar-active": "ansi_cyan",
        "scrollbar-background": "ansi_default",
        "scrollbar-background-hover": "ansi_default",
        "scrollbar-background-active": "ansi_default",
        "scrollbar-corner-color": "ansi_default",
    },
)
