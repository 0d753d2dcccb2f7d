"""Random access to the steps of a run."""

from idatui.counting.direct.outline import supports_direct_methods
from idatui.counting.subtree_cache import DEFAULT_CAPACITY_BYTES
from idatui.navigation.counting_timeline import CountingTimeline
from idatui.navigation.direct_timeline import DirectTimeline
from idatui.navigation.navigator import Navigator
from idatui.navigation.timeline import Timeline
from idatui.search import Search
lazy from idatui.navigation.direct_navigator import DirectNavigator
lazy from idatui.navigation.replay_timeline import ReplayTimeline


def create_timeline[State](
    search: Search[State], capacity: int = DEFAULT_CAPACITY_BYTES, *, is_single_pass: bool = False
) -> Timeline[State]:
    """Create a timeline whose cache or checkpoints use about `capacity` bytes.

    With `is_single_pass`, a `ReplayTimeline` stores no checkpoints.
    """
    if supports_direct_methods(search):
        return DirectTimeline(search, capacity)
    if search.supports_subtree_counting:
        return CountingTimeline(search, capacity)
    return ReplayTimeline(search, 0 if is_single_pass else capacity // 2)


def create_navigator[State](timeline: Timeline[State]) -> Navigator[State]:
    if isinstance(timeline, DirectTimeline):
        return DirectNavigator(timeline)
    return Navigator(timeline)
