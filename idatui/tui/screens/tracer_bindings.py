"""The tracer's keys. The footer shows the labeled ones in this order, as far as they fit."""

from textual.binding import BindingType

from idatui.i18n import N_
from idatui.tui import bindings
from idatui.tui.bindings import FILES, JUMPING, LEARNING, SEARCH_SETTINGS, STEPPING, VIEWING
from idatui.tui.bindings import bind_key as bind

TRACER_BINDINGS: list[BindingType] = [
    bind("space,right", "step_forward", N_("step"), N_("step"), STEPPING),
    bind("left", "step_back", N_("step back"), N_("back"), STEPPING),
    bind("r", "toggle_playback", N_("run or pause"), N_("run"), STEPPING),
    bind("p", "toggle_rounding", N_("exact or rounded cut"), N_("rounding"), SEARCH_SETTINGS),
    bind("e", "app.edit_problem", N_("edit the problem"), N_("edit"), FILES),
    bindings.OPEN_FILE,
    *bindings.HEURISTIC,
    bind("a", "cycle_algorithm(1)", N_("next algorithm"), N_("algorithm"), SEARCH_SETTINGS),
    bind("A", "cycle_algorithm(-1)", N_("previous algorithm"), "", SEARCH_SETTINGS),
    bind("x", "app.compare_searches", N_("compare side by side"), N_("compare"), LEARNING),
    bind("t", "app.start_quiz", N_("practice: test yourself"), N_("practice"), LEARNING),
    bind("L", "app.show_lesson", N_("lesson: how IDA* works"), N_("lesson"), LEARNING),
    bind("T", "toggle_repeat_table", N_("repeat table on or off"), "", SEARCH_SETTINGS),
    bind("m", "toggle_moves", N_("4 or 8 moves"), N_("moves"), SEARCH_SETTINGS),
    bind("s", "app.edit_settings", N_("all settings"), N_("settings"), SEARCH_SETTINGS),
    bind("backspace", "revert", N_("undo a change or a jump"), "", JUMPING),
    bindings.SAVE_FILE,
    bind("W", "app.export_steps", N_("export the steps"), "", FILES),
    bind("plus,equals_sign", "change_speed(1)", N_("faster"), "", STEPPING, key_display="+"),
    bind("minus", "change_speed(-1)", N_("slower"), "", STEPPING),
    bind("o", "step_over", N_("step over this subtree"), "", STEPPING),
    bind("u", "step_out", N_("step out of this subtree"), "", STEPPING),
    bind("home", "jump_to_start", N_("first step"), "", JUMPING),
    bind("end", "jump_to_end", N_("last step"), "", JUMPING),
    bind("g", "app.go_to_step", N_("go to a step"), N_("go to"), JUMPING),
    bind("]", "next_iteration", N_("next iteration"), "", JUMPING),
    bind("[", "previous_iteration", N_("previous iteration"), "", JUMPING),
    bind("b", "app.edit_breakpoints", N_("breakpoints"), "", JUMPING),
    bind("c", "continue(True)", N_("next breakpoint"), "", JUMPING),
    bind("C", "continue(False)", N_("previous breakpoint"), "", JUMPING),
    bind("i", "app.inspect_state", N_("inspect cells or nodes"), N_("inspect"), VIEWING),
    bind("d", "app.audit_heuristic", N_("audit the heuristic"), "", VIEWING),
    bind("tab", "cycle_panel(1)", N_("next panel"), N_("panel"), VIEWING),
    bind("shift+tab", "cycle_panel(-1)", N_("previous panel"), "", VIEWING),
    bind("up", "move_selection(-1)", N_("previous row"), "", VIEWING),
    bind("down", "move_selection(1)", N_("next row"), "", VIEWING),
    bind("pageup", "scroll_page(-1)", N_("previous page"), "", VIEWING),
    bind("pagedown", "scroll_page(1)", N_("next page"), "", VIEWING),
    bind("enter", "activate_row", N_("go to that row's step"), "", VIEWING),
    bind("f", "toggle_maximize", N_("maximize the panel"), N_("maximize"), VIEWING),
    bind("P", "replay_path", N_("replay the path found"), "", VIEWING),
    bindings.HEAT_MAP,
    bindings.ZOOM,
    bind("n", "toggle_counting", N_("pause or resume counting"), "", STEPPING),
    bind("escape", "cancel", N_("stop whatever is going on"), "", STEPPING),
    *bindings.COMMON,
]
