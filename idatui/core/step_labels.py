"""The display label of each step kind."""

from idatui.core.step import Kind
from idatui.i18n import N_

KIND_LABELS = frozendict(
    {
        Kind.ITERATION: N_("iteration"),
        Kind.VISIT: N_("visit"),
        Kind.PRUNE: N_("prune"),
        Kind.BACKTRACK: N_("backtrack"),
        Kind.FOUND: N_("found"),
        Kind.NO_PATH: N_("no path"),
        Kind.STOPPED: N_("stopped"),
        Kind.REPEAT: N_("repeat"),
        Kind.START: N_("start"),
        Kind.OPEN: N_("open"),
        Kind.REOPEN: N_("reopen"),
        Kind.SOLUTION: N_("solution"),
        Kind.ABORT: N_("abort"),
    }
)
