"""Creates a search from a file, a text or a mapping."""

from collections.abc import Mapping
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Protocol

from idatui.documents.document import Document
from idatui.documents.source_file import SourceFile, decode_text
from idatui.library.arguments import convert_options
from idatui.library.loaded_search import LoadedSearch
from idatui.loading import find_file, read_file, read_source, reject_inapplicable_flags
from idatui.search import Search
lazy from idatui.domains.user_heuristic.loader import EstimateFunction, wrap_heuristic_function
lazy from idatui.library.mapping_graph import MappingGraph

_TEXT_PATH = Path("<text>")

type Adjacency = Mapping[Any, Mapping[Any, Any]]


class AdjacencyGraph(Protocol):
    """A graph object with the interface of networkx."""

    @property
    def adj(self) -> Adjacency: ...


def load(file: str | PathLike[str] | Adjacency | AdjacencyGraph, **options: object) -> Search[Any]:
    """Read a problem and return a search of it.

    Args:
        file: A path, the name of a bundled problem, or a graph. A `.py` file is executed. A graph
            is a networkx graph, or a mapping from each node to a mapping from its children to
            their edges. An edge is a cost, or attributes whose `weight` is the cost, by default 1.
            Nodes may be any hashable values, and `start` and `goal` are required.
        **options: Search options, named as the command-line flags are. They override the file's
            header. A value is the flag's text or the equivalent Python value, such as
            `start=(2, 0)` or `goal=["Iasi", "Craiova"]`. `None` and `False` omit the option.
            `heuristic` may also be a function of (state) or of (state, problem), a mapping from
            states to estimates or, if `file` is a path or a name, a `.py` file.

    Returns:
        A `Search` to pass to `solve`, `trace`, `audit`, `compare` or `check`.

    Raises:
        InputError: The problem is missing or invalid, or an option is unknown, has an invalid
            value or does not apply to the problem or the algorithm.

    Example:
        >>> import idatui
        >>> idatui.solve(idatui.load("romania", algorithm="astar")).cost
        418.0
        >>> graph = {1: {2: 1, 3: 5}, 2: {3: 1}}
        >>> idatui.solve(idatui.load(graph, start=1, goal=3, heuristic=lambda node: 3 - node)).path
        [1, 2, 3]
    """
    if not isinstance(file, str | PathLike):
        return _load_mapping(MappingGraph(file), options)
    flags, function = convert_options(options)
    document = read_file(find_file(fspath(file)), flags, allow_execution=True)
    return LoadedSearch(_configure_document(document, flags, function))


def parse(text: str, **options: object) -> Search[Any]:
    r"""Return a search of the problem in `text`.

    Args:
        text: The contents of a problem file. Its format is detected, unless the option
            `input_format` names it. It is never executed.
        **options: Search options, as for `load`.

    Returns:
        A `Search`, as from `load`.

    Raises:
        InputError: `text` or an option is invalid. Its `line` is the line in `text`, if any.

    Example:
        >>> import idatui
        >>> idatui.solve(idatui.parse("S -> A: 1\nA -> G: 2", start="S", goal="G")).path
        ['S', 'A', 'G']
    """
    flags, function = convert_options(options)
    text = decode_text(text.encode(errors="replace"), _TEXT_PATH)
    document = read_source(SourceFile(text, _TEXT_PATH, flags))
    return LoadedSearch(_configure_document(document, flags, function))


def _load_mapping(graph: MappingGraph, options: dict[str, object]) -> LoadedSearch:
    start = options.pop("start", None)
    goal = options.pop("goal", None)
    flags, function = convert_options(options)
    document = graph.create_document(start, goal, flags)
    function = function and graph.relabel_function(function)
    return LoadedSearch(_configure_document(document, flags, function), graph.nodes)


def _configure_document(
    document: Document, flags: Mapping[str, str], function: EstimateFunction | None
) -> Document:
    if function:
        document = document.with_user_heuristic(wrap_heuristic_function(function))
    return reject_inapplicable_flags(document, flags)
