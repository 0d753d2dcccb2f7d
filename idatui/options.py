"""The option table, which defines the flags, the header keys and the settings screen."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from idatui.algorithms import ALGORITHMS
from idatui.errors import InputError, quote_value, suggest_alternative
from idatui.i18n import N_, _
from idatui.settings import DIAGONAL_DIRECTIONS, DIRECTIONS, STRAIGHT_DIRECTIONS

MAX_WEIGHT = 1000
_MIN_MOVE_COST = 0.001
_MAX_MOVE_COST = 1000


@dataclass(frozen=True)
class Option:
    """An option, with the functions that parse and format its value.

    Attributes:
        labels: Maps a value to its untranslated label on screen. Flags and files use the value.
        summary_labels: Replaces `labels` where the option's name is not shown.
        summary: The untranslated template of the title bar's text, or "" to omit the option.
        is_default_summarized: Whether the title bar shows the default value too.
        is_kind_specific: Whether it applies only to the definitions that list it in `OPTIONS`.
    """

    name: str
    help: str
    choices: tuple[str, ...] = ()
    metavar: str = N_("NAME")
    convert_text: Callable[[str], Any] = str
    format_value: Callable[[Any], str] = str
    labels: Mapping[str, str] = frozendict()
    summary_labels: Mapping[str, str] = frozendict()
    summary: str = "{value}"
    is_default_summarized: bool = False
    is_kind_specific: bool = False

    @property
    def field(self) -> str:
        """The name of its field in `Settings`, and of its keyword argument in the library."""
        return self.name.replace("-", "_")

    def format_label(self, text: str) -> str:
        """Return the translated label of the value `text`, or `text` if it has none."""
        return _(self.labels[text]) if text in self.labels else text

    def format_summary(self, text: str) -> str:
        """Return a translated label of the value `text` that is clear without the option's name."""
        if text in self.summary_labels:
            return _(self.summary_labels[text])
        return _(self.summary).format(value=self.format_label(text))

    def parse_value(self, text: str) -> Any:
        text = text.strip().lower()
        if self.choices and text not in self.choices:
            raise InputError(
                _("{option} cannot be {value}: {hint}").format(
                    option=self.name,
                    value=quote_value(text),
                    hint=suggest_alternative(text, self.choices),
                )
            )
        return self.convert_text(text)


def parse_number(text: str) -> float | None:
    """Parse a non-negative number with a decimal point or comma. Return None if it is invalid."""
    # "1,000" is rejected: it is 1 or 1000, depending on the locale.
    if re.fullmatch(r"\+?(\d+(\.\d*)?|\.\d+|\d+,(?!\d{3}$)\d+|0,\d+)([eE][+-]?\d+)?", text):
        return float(text.replace(",", "."))
    return None


def _parse_weight(text: str) -> float:
    if (weight := parse_number(text)) is not None and weight <= MAX_WEIGHT:
        return round(weight, 9)
    raise InputError(
        _("weight cannot be {value}: give a number from 0 to {limit}, such as 1.5").format(
            value=quote_value(text), limit=MAX_WEIGHT
        )
    )


def _parse_limit(text: str) -> int:
    if not re.fullmatch(r"\d{1,6}", text):
        raise InputError(
            _("limit cannot be {value}: give an integer from 0 to 999999").format(
                value=quote_value(text)
            )
        )
    return int(text)


def _parse_directions(text: str) -> tuple[str, ...]:
    if text == "auto":
        return ()
    names = re.findall(r"[^\s,;'()\[\]]+", text)
    for name in names:
        if name not in DIRECTIONS:
            raise InputError(
                _("{value} is not a direction: {hint}").format(
                    value=quote_value(name), hint=suggest_alternative(name, DIRECTIONS)
                )
            )
    if sorted(names) == sorted(STRAIGHT_DIRECTIONS):
        names += DIAGONAL_DIRECTIONS
    if sorted(names) != sorted(DIRECTIONS):
        raise InputError(
            _("directions must name up, right, down and left once each, and all diagonals or none")
        )
    return tuple(names)


def _format_directions(names: tuple[str, ...]) -> str:
    return ",".join(names[:4] if names[4:] == tuple(DIAGONAL_DIRECTIONS) else names) or "auto"


def _parse_move_costs(text: str) -> tuple[float, ...]:
    if text == "auto":
        return ()
    costs = [parse_number(part) for part in re.findall(r"[^\s,;()\[\]]+", text)]
    valid_costs = tuple(cost for cost in costs if cost and _MIN_MOVE_COST <= cost <= _MAX_MOVE_COST)
    if len(costs) != 2 or len(valid_costs) != 2:
        message = _(
            "move-costs cannot be {value}: give two numbers from 0.001 to 1000, as in 10,14"
        )
        raise InputError(message.format(value=quote_value(text)))
    return valid_costs


def _format_move_costs(costs: tuple[float, ...]) -> str:
    return ",".join(repr(cost).removesuffix(".0") for cost in costs) or "auto"


_OPTION_LIST = (
    Option(
        N_("algorithm"),
        N_("The search algorithm: IDA* by default."),
        choices=tuple(ALGORITHMS),
        labels={name: algorithm.label for name, algorithm in ALGORITHMS.items()},
        is_default_summarized=True,
    ),
    Option(
        N_("limit"),
        N_("The maximum search depth of dls."),
        metavar=N_("DEPTH"),
        convert_text=_parse_limit,
        summary=N_("Limit {value}"),
        is_default_summarized=True,
    ),
    Option(
        N_("heuristic"),
        N_(
            "The estimate h. Auto is the usual one: on a board, "
            "manhattan with 4 moves and octile with 8."
        ),
        labels={
            "auto": N_("Automatic"),
            "manhattan": "Manhattan",
            "octile": N_("Octile"),
            "euclidean": N_("Euclidean"),
            "chebyshev": "Chebyshev",
            "zero": N_("Zero (h = 0)"),
            "perfect": N_("Perfect (true cost)"),
            "given": N_("Given in the problem"),
            "misplaced": N_("Misplaced tiles"),
            "linear-conflict": N_("Linear conflict"),
            "patterns": N_("Pattern databases"),
            "hmax": N_("Costliest subgoal (hmax)"),
        },
        summary_labels={
            "zero": "h = 0",
            "perfect": N_("Perfect h"),
            "given": N_("Given h"),
            "hmax": "hmax",
        },
        is_default_summarized=True,
    ),
    Option(
        N_("weight"),
        N_("Multiplies h. Above 1 the search is greedier, and its path may cost more."),
        metavar="W",
        convert_text=_parse_weight,
        format_value=lambda weight: f"{weight:.9f}".rstrip("0").rstrip("."),
        summary=N_("Weight {value}"),
    ),
    Option(
        N_("rounding"),
        N_("The next cut: the least pruned f, its ceiling, or the previous cut plus one."),
        choices=("exact", "ceil", "plus-one"),
        labels={
            "exact": N_("Exact"),
            "ceil": N_("Up to an integer (Pathdemo)"),
            "plus-one": N_("Previous cut + 1"),
        },
        summary_labels={
            "exact": N_("Exact cut"),
            "ceil": N_("Cut rounded up"),
            "plus-one": N_("Cut + 1"),
        },
        is_default_summarized=True,
    ),
    Option(
        N_("moves"),
        N_("With 8, a diagonal by default costs 1.41 and needs both cells beside it free."),
        choices=("4", "8"),
        metavar="N",
        convert_text=int,
        labels={"4": N_("4 (no diagonals)"), "8": N_("8 (with diagonals)")},
        summary_labels={"4": N_("4 moves"), "8": N_("8 moves")},
        is_kind_specific=True,
        is_default_summarized=True,
    ),
    Option(
        N_("move-costs"),
        N_("The cost of a straight and of a diagonal move, such as 10,14. Auto is 1 and 1.41."),
        metavar=N_("STRAIGHT,DIAGONAL"),
        convert_text=_parse_move_costs,
        format_value=_format_move_costs,
        labels={"auto": N_("Automatic")},
        summary=N_("Costs {value}"),
        is_kind_specific=True,
    ),
    Option(
        N_("corner-cutting"),
        N_("How many of the two cells beside a diagonal move may be walls: none, one or both."),
        choices=("never", "one", "always"),
        labels={
            "never": N_("No corner cutting"),
            "one": N_("Past one wall"),
            "always": N_("Between two walls"),
        },
        is_kind_specific=True,
    ),
    Option(
        N_("directions"),
        N_("The order in which children of equal f are tried, such as up,right,down,left."),
        metavar=N_("LIST"),
        convert_text=_parse_directions,
        format_value=_format_directions,
        summary="",
        is_kind_specific=True,
    ),
    Option(
        N_("order"),
        N_("Which child is tried first: the least f, the first given, or the first by name."),
        choices=("f", "given", "name"),
        labels={"f": N_("Least f first"), "given": N_("In the given order"), "name": N_("By name")},
    ),
    Option(
        N_("repeats"),
        N_("Which repeated states are skipped: those on the stack, the parent, none, or all."),
        choices=("path", "parent", "none", "table"),
        labels={
            "path": N_("Skip ancestors"),
            "parent": N_("Skip the parent"),
            "none": N_("Allow repeats"),
            "table": N_("Repeat table"),
        },
    ),
    Option(
        N_("style"),
        N_("Test each child in its turn, or all at once with the first (lifo: last) on top."),
        choices=("recursive", "agenda", "lifo"),
        labels={
            "recursive": N_("Recursive"),
            "agenda": N_("Agenda, first child on top"),
            "lifo": N_("Agenda, last child on top"),
        },
        summary_labels={"agenda": N_("Agenda"), "lifo": N_("LIFO agenda")},
    ),
    Option(
        N_("ties"),
        N_("Which open node of equal priority is first: least h, oldest, newest, least g or name."),
        choices=("auto", "h", "fifo", "lifo", "g", "name"),
        labels={
            "auto": N_("Automatic"),
            "h": N_("Least h"),
            "fifo": N_("Oldest (FIFO)"),
            "lifo": N_("Newest (LIFO)"),
            "g": N_("Least g"),
            "name": N_("By name"),
        },
        summary=N_("Ties: {value}"),
    ),
    Option(
        N_("duplicates"),
        N_("A state seen before is reopened if cheaper, closed, skipped if an ancestor, or kept."),
        choices=("auto", "reopen", "closed", "path", "none"),
        labels={
            "auto": N_("Automatic"),
            "reopen": N_("Reopen if cheaper"),
            "closed": N_("Closed set"),
            "path": N_("Skip ancestors"),
            "none": N_("Allow repeats"),
        },
    ),
    Option(
        N_("goal-test"),
        N_("Whether a node is tested for the goal when it is expanded or when it is generated."),
        choices=("expansion", "generation"),
        labels={"expansion": N_("On expansion"), "generation": N_("On generation")},
        summary_labels={"generation": N_("Early goal test")},
    ),
    Option(
        N_("coordinates"),
        N_("How a cell is written: row then column, or x then y. Both start at the top left."),
        choices=("row-col", "x-y"),
        labels={"row-col": N_("(row, column)"), "x-y": "(x, y)"},
        is_kind_specific=True,
    ),
    Option(
        N_("index-base"),
        N_("The number of the first row and of the first column."),
        choices=("0", "1"),
        metavar="N",
        convert_text=int,
        summary=N_("From {value}"),
        is_kind_specific=True,
    ),
    Option(
        N_("start"),
        N_("The start: a cell such as 2,5, a maze's letter or a node's name."),
        metavar=N_("STATE"),
        summary="",
        is_kind_specific=True,
    ),
    Option(
        N_("goal"),
        N_("A goal, written like the start. There may be several."),
        metavar=N_("STATE"),
        summary="",
        is_kind_specific=True,
    ),
)
OPTIONS = frozendict({option.name: option for option in _OPTION_LIST})
