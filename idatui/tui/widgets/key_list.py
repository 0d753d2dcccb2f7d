"""The editors' list of keys."""

from textual.binding import Binding
from textual.geometry import Size

from idatui.i18n import _
from idatui.tui.bindings import EDITING, FILES, format_key, get_enabled_bindings
from idatui.tui.segments import Line, indent_line, make_line, truncate_text
from idatui.tui.theme import BOLD, DIM
from idatui.tui.widgets.footer import KeyFooter
from idatui.tui.widgets.panel import Panel


class KeyList(Panel):
    """Lists the screen's editing and file keys. If space is short, it omits the footer's."""

    def _get_bindings(self, max_count: int) -> list[Binding]:
        bindings: dict[str | None, Binding] = {}
        for binding in get_enabled_bindings(self.screen):
            if binding.group in (EDITING, FILES):
                bindings.setdefault(binding.id, binding)
        if len(bindings) > max_count:
            footer = self.screen.query_one(KeyFooter)
            for binding, _hint in footer.get_hints(self.app.size.width):
                bindings.pop(binding.id, None)
        return list(bindings.values())

    def build_title(self, width: int) -> Line:
        return make_line(_("Keys"), BOLD)

    def build_subtitle(self, width: int) -> Line:
        height = self.inner_size.height
        if len(self._get_bindings(height)) <= height:
            return []
        return make_line(_("? shows them all"), DIM)

    def build_content(self, size: Size) -> list[Line]:
        bindings = self._get_bindings(size.height)
        keys = [binding.key_display or format_key(binding.key) for binding in bindings]
        key_width = max(map(len, keys), default=0) + 1
        return [
            indent_line(make_line(key.ljust(key_width), BOLD))
            + make_line(truncate_text(_(binding.tooltip), size.width - key_width - 1), DIM)
            for key, binding in zip(keys, bindings, strict=True)
        ]
