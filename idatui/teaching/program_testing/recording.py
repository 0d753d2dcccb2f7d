"""The `problem` that a program receives. It records each expansion."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from idatui.teaching.program_testing.observation import MAX_RECORDED_EXPANSIONS, Fault


class RunInterrupt(BaseException):
    """Stops a program. It is a `BaseException`, to bypass `except Exception`."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class Recorder:
    def __init__(self, max_call_count: float) -> None:
        self.expansions: list[Any] = []
        self._remaining_call_count = max_call_count

    def count_call(self) -> None:
        self._remaining_call_count -= 1
        if self._remaining_call_count < 0:
            raise RunInterrupt(Fault.CALL_LIMIT)

    def record_expansion(self, state: Any) -> None:
        self.count_call()
        if len(self.expansions) < MAX_RECORDED_EXPANSIONS:
            self.expansions.append(state)


class _Children(dict[Any, float]):
    """`graph[state]`. Iteration is an expansion, and a lookup of one cost is not."""

    record_expansion: Callable[[], None] = staticmethod(lambda: None)

    def __iter__(self) -> Iterator[Any]:
        self.record_expansion()
        return super().__iter__()

    def __reversed__(self) -> Iterator[Any]:
        self.record_expansion()
        return super().__reversed__()

    def keys(self) -> Any:
        self.record_expansion()
        return super().keys()

    def items(self) -> Any:
        self.record_expansion()
        return super().items()


class _StateTable(dict[Any, Any]):
    """`graph` or `h`. For an implicit problem, it computes each value on its first lookup."""

    compute_value: Callable[[Any], Any] | None = None
    count_call: Callable[[], None] = staticmethod(lambda: None)

    def __getitem__(self, state: Any) -> Any:
        self.count_call()
        return super().__getitem__(state)

    def __missing__(self, state: Any) -> Any:
        if self.compute_value is None:
            raise KeyError(state)
        return self.setdefault(state, self.compute_value(state))

    def __contains__(self, state: object) -> bool:
        return self.compute_value is not None or super().__contains__(state)

    def get(self, state: Any, default: Any = None) -> Any:
        return self[state] if state in self else default  # noqa: SIM401


class RecordingProblem:
    """`states` is None if `get_edges` and `get_estimate` describe an implicit problem."""

    def __init__(
        self,
        recorder: Recorder,
        start: Any,
        goal: Any,
        states: Iterable[Any] | None,
        get_edges: Callable[[Any], Iterable[tuple[Any, float]]],
        get_estimate: Callable[[Any], float],
        is_goal: Callable[[Any], bool],
    ) -> None:
        self.start = start
        self.goal = goal
        self._recorder = recorder
        self._states = states
        self._get_edges = get_edges
        self._get_estimate = get_estimate
        self._is_goal = is_goal
        self.graph = self._create_table(self._create_children)
        self.h = self._create_table(get_estimate)

    def successors(self, state: Any) -> list[tuple[Any, float]]:
        edges = list(self._get_edges(state))
        self._recorder.record_expansion(state)
        return edges

    def estimate(self, state: Any) -> float:
        self._recorder.count_call()
        return self._get_estimate(state)

    def is_goal(self, state: Any) -> bool:
        self._recorder.count_call()
        return self._is_goal(state)

    def _create_children(self, state: Any) -> _Children:
        children = _Children()
        for child, cost in self._get_edges(state):
            children[child] = min(cost, children.get(child, cost))
        children.record_expansion = lambda: self._recorder.record_expansion(state)
        return children

    def _create_table(self, compute_value: Callable[[Any], Any]) -> Mapping[Any, Any]:
        table = _StateTable({state: compute_value(state) for state in self._states or ()})
        table.count_call = lambda: self._recorder.count_call()  # `deepcopy` shares a lambda.
        if self._states is None:
            table.compute_value = compute_value
        return table
