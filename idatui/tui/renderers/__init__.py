"""The renderers that a `ProblemKind` can name."""

from collections.abc import Callable

from idatui.documents.document import Document
from idatui.domains import get_problem_kind
from idatui.tui.renderers.base import ProblemRenderer
lazy from idatui.tui.renderers.board import BoardRenderer
lazy from idatui.tui.renderers.cube import CubeRenderer
lazy from idatui.tui.renderers.graph import GraphRenderer
lazy from idatui.tui.renderers.single_state import PlanningRenderer, TextStateRenderer
lazy from idatui.tui.renderers.tiles import TilesRenderer

RENDERERS: frozendict[str, Callable[[], type[ProblemRenderer]]] = frozendict(
    {
        "board": lambda: BoardRenderer,
        "graph": lambda: GraphRenderer,
        "tiles": lambda: TilesRenderer,
        "cube": lambda: CubeRenderer,
        "planning": lambda: PlanningRenderer,
        "state": lambda: TextStateRenderer,
    }
)


def get_renderer_class(document: Document) -> type[ProblemRenderer]:
    return RENDERERS[get_problem_kind(document).renderer]()
