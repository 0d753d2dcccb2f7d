"""The bindings that several screens share, the help groups, and the display names of keys.

A binding's `description` is its footer label and its `tooltip` is its help text. Both are marked
with `N_`, and translated where they are shown.
"""

from typing import Any

from textual.binding import Binding
from textual.keys import key_to_character
from textual.screen import Screen

from idatui.i18n import N_, _

STEPPING = Binding.Group(N_("Step through the run"))
JUMPING = Binding.Group(N_("Jump"))
SEARCH_SETTINGS = Binding.Group(N_("Change the search"))
VIEWING = Binding.Group(N_("Look closer"))
EDITING = Binding.Group(N_("Edit"))
FILES = Binding.Group(N_("Problems and files"))
LEARNING = Binding.Group(N_("Learn"))
GENERAL = Binding.Group(N_("General"))

_KEY_NAMES = {
    "left": "←", "right": "→", "up": "↑", "down": "↓", "plus": "+", "minus": "-",
    "escape": "esc", "pageup": N_("pgup"), "pagedown": N_("pgdn"), "space": N_("space"),
    "enter": N_("enter"), "backspace": N_("backspace"), "delete": N_("delete"),
    "home": N_("home"), "end": N_("end"),
}  # fmt: skip


def bind_key(
    keys: str,
    action: str,
    help_text: str = "",
    label: str = "",
    group: Binding.Group | None = None,
    *,
    key_display: str | None = None,
    priority: bool = False,
) -> Binding:
    """Bind comma-separated `keys`. The footer shows the binding only if it has a `label`."""
    return Binding(
        keys,
        action,
        label,
        show=bool(label),
        key_display=key_display,
        priority=priority,
        tooltip=help_text,
        id=action.removeprefix("app."),
        group=group,
    )


def get_declared_keys(screen: Screen[Any]) -> list[str]:
    """Return the keys in the `BINDINGS` of `screen`, in order, whether enabled or not."""
    return [binding.key for binding in Binding.make_bindings(screen.BINDINGS)]


def get_enabled_bindings(screen: Screen[Any]) -> list[Binding]:
    """Return one binding for each key that works now: the screen's in order, then the others."""
    active_bindings = screen.active_bindings
    keys = dict.fromkeys([*get_declared_keys(screen), *active_bindings])
    return [
        active_bindings[key].binding
        for key in keys
        if key in active_bindings and active_bindings[key].enabled
    ]


def format_key(key: str) -> str:
    """Return the translated display name of a Textual key name."""
    if key in _KEY_NAMES:
        return _(_KEY_NAMES[key])
    character = key_to_character(key)
    return character if character and character.isprintable() else key


OPEN_FILE = bind_key("l", "app.open_file", N_("load a problem"), N_("load"), FILES)
SAVE_FILE = bind_key("w,ctrl+w", "app.save_file", N_("write it to a file"), N_("write"), FILES)
ZOOM = bind_key("z", "zoom", N_("zoom"), N_("zoom"), VIEWING)
HEAT_MAP = bind_key(
    "v", "toggle_heat_map", N_("heat map of this iteration"), N_("heat map"), VIEWING
)
HEURISTIC = (
    bind_key("h", "cycle_heuristic(1)", N_("next heuristic"), N_("heur."), SEARCH_SETTINGS),
    bind_key("H", "cycle_heuristic(-1)", N_("previous heuristic"), group=SEARCH_SETTINGS),
)
CURSOR_MOVEMENT = (
    bind_key("left", "move_cursor('left')", N_("move the cursor"), "", GENERAL, key_display="←→↑↓"),
    *(bind_key(key, f"move_cursor({key!r})") for key in ("right", "up", "down")),
    bind_key("home", "move_cursor('home')", N_("a page left"), group=GENERAL),
    bind_key("end", "move_cursor('end')", N_("a page right"), group=GENERAL),
    bind_key("pageup", "move_cursor('pageup')", N_("previous page"), group=GENERAL),
    bind_key("pagedown", "move_cursor('pagedown')", N_("next page"), group=GENERAL),
)
PALETTE = bind_key("ctrl+p", "app.command_palette", N_("find any command"), N_("menu"), GENERAL)
HELP = bind_key("?,f1", "app.show_help", N_("this help"), N_("help"), GENERAL)
QUIT = bind_key("q,ctrl+c", "app.quit", N_("quit"), N_("quit"), GENERAL)
COMMON = (PALETTE, HELP, QUIT)
"""The footer shows these at any width."""
TERMINAL = (
    bind_key("ctrl+z", "app.suspend_process", N_("suspend"), group=GENERAL),
    bind_key("ctrl+l", "app.redraw", N_("redraw"), group=GENERAL),
)
