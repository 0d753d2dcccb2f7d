"""The row of key hints.

Textual's `Footer` mounts a widget per key and crops the last ones, which are help and quit here.
"""

from collections.abc import Sequence

from textual import events
from textual.binding import Binding
from textual.geometry import Size

from idatui.i18n import _
from idatui.tui.bindings import COMMON, OPEN_FILE, format_key, get_enabled_bindings
from idatui.tui.segments import Line, get_line_width, indent_line, join_lines, make_line
from idatui.tui.theme import BOLD, DIM
from idatui.tui.widgets.line_view import LineView

_GAP = "  "
_NARROW_GAP = " "
"""Used only if it makes space for `OPEN_FILE`, which is the key to the other problems."""
_PINNED_IDS = [binding.id for binding in COMMON]


class KeyFooter(LineView):
    """Shows the screen's labeled bindings in order, as far as they fit. A click presses the key."""

    def __init__(self, margin_width: int = 1, extra_bindings: Sequence[Binding] = ()) -> None:
        super().__init__()
        self._margin_width = margin_width
        self._extra_bindings = extra_bindings

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _screen: self.update_lines())

    def _choose_gap(self, width: int) -> str:
        for gap in _GAP, _NARROW_GAP:
            if any(binding.id == OPEN_FILE.id for binding, _hint in self.get_hints(width, gap)):
                return gap
        return _GAP

    def get_hints(self, width: int, gap: str = _GAP) -> list[tuple[Binding, Line]]:
        """Return the bindings that fit `width`, each with its hint."""
        bindings: dict[str, Binding] = {}
        for binding in [*self._extra_bindings, *get_enabled_bindings(self.screen)]:
            # The bindings of stock widgets have no id, and are not translated.
            if binding.show and binding.id:
                bindings.setdefault(binding.id, binding)
        pinned = [bindings.pop(name) for name in _PINNED_IDS if name in bindings]
        hints = [(binding, _build_hint(binding)) for binding in [*bindings.values(), *pinned]]
        right_margin_width = self._margin_width if gap == _GAP else 0
        max_width = width - self._margin_width - right_margin_width
        while len(hints) > 1 and get_line_width(_join_hints(hints, gap)) > max_width:
            del hints[max(0, len(hints) - len(pinned) - 1)]
        return hints

    def build_lines(self, size: Size) -> list[Line]:
        gap = self._choose_gap(size.width)
        return [indent_line(_join_hints(self.get_hints(size.width, gap), gap), self._margin_width)]

    def on_click(self, event: events.Click) -> None:
        right = self._margin_width
        gap = self._choose_gap(self.outer_size.width)
        for binding, hint in self.get_hints(self.outer_size.width, gap):
            right += get_line_width(hint) + len(gap)
            if event.x < right - 1:
                self.app.simulate_key(binding.key)
                return


def _build_hint(binding: Binding) -> Line:
    key = binding.key_display or format_key(binding.key).replace("ctrl+", "^")
    return make_line(key, BOLD) + make_line(" " + _(binding.description), DIM)


def _join_hints(hints: list[tuple[Binding, Line]], gap: str) -> Line:
    return join_lines((hint for _binding, hint in hints), gap)
