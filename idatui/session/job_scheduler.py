"""Divides the time between keys among the count and the values that the screen requests."""

from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic
from typing import Any

from idatui.cooperative import SlicedJob, SlicedTask
from idatui.navigation.timeline import Timeline

_LAYERED_PASS_CHARGE = 0.2
"""The layered pass ends within its memory limit, so it is charged this fraction of its time."""


@dataclass
class _Request:
    key: object
    create_task: Callable[[], SlicedTask[Any]]
    job: SlicedJob[Any]
    trial_seconds: float


class JobScheduler:
    """The count and the requests take turns. Time beyond a request's trial uses the budget."""

    def __init__(self, timeline: Timeline[Any], budget_seconds: float) -> None:
        self.remaining_seconds = budget_seconds
        self._budget_seconds = budget_seconds
        self._timeline = timeline
        self._counting_job = SlicedJob(timeline.count_steps())
        self._requests: dict[str, _Request] = {}
        self._is_counting_turn = False

    @property
    def is_counting(self) -> bool:
        """Whether there is work for the budget, and some budget remains."""
        has_work = not self._timeline.is_fully_counted or bool(self._get_pending_requests())
        return has_work and self.remaining_seconds > 0

    @property
    def is_paused(self) -> bool:
        """Whether a request waits for more budget."""
        return not self.is_busy and bool(self._get_pending_requests())

    @property
    def is_busy(self) -> bool:
        return self.is_counting or self._select_request() is not None

    def has_request(self, topic: str, key: object) -> bool:
        return topic in self._requests and self._requests[topic].key == key

    def request_value[T](
        self,
        topic: str,
        key: object,
        create_task: Callable[[], SlicedTask[T]],
        initial_seconds: float,
        trial_seconds: float,
    ) -> T | None:
        """Return the value for `key`, or None. Only the latest `key` of each `topic` is kept.

        A new job runs at once for `initial_seconds`, and then for `trial_seconds` without budget.
        """
        if not self.has_request(topic, key):
            request = _Request(key, create_task, SlicedJob(create_task()), trial_seconds)
            self._requests.pop(topic, None)  # The oldest request must stay first.
            self._requests[topic] = request
            if not request.job.run_slice(initial_seconds) and self._timeline.is_fully_counted:
                self.remaining_seconds = max(self.remaining_seconds, self._budget_seconds)
        job: SlicedJob[T] = self._requests[topic].job
        return job.value if job.is_done else None

    def cancel_request(self, topic: str) -> None:
        if topic in self._requests and not self._requests[topic].job.is_done:
            del self._requests[topic]

    def run_turn(self, seconds: float) -> None:
        """Run the count or one request for at most `seconds`."""
        request = self._select_request()
        can_count = not self._timeline.is_fully_counted and self.remaining_seconds > 0
        self._is_counting_turn = can_count and not (request and self._is_counting_turn)
        start_time = monotonic()
        if self._is_counting_turn:
            self._counting_job.run_slice(seconds)
            charge = _LAYERED_PASS_CHARGE if self._timeline.is_in_layered_pass else 1
            self.remaining_seconds -= charge * (monotonic() - start_time)
            if self._timeline.is_fully_counted:
                self.remaining_seconds = max(self.remaining_seconds, self._budget_seconds)
        elif request:
            request.job.run_slice(seconds)
            if request.trial_seconds > 0:
                request.trial_seconds -= monotonic() - start_time
                self._release_waiting_job(request)
            else:
                self.remaining_seconds -= monotonic() - start_time

    def _release_waiting_job(self, request: _Request) -> None:
        """Restart `request` if its trial ended while another long job runs, to free its memory."""
        if request.job.is_done or request.trial_seconds > 0:
            return
        if self._timeline.is_in_layered_pass or request is not self._get_pending_requests()[0]:
            request.job = SlicedJob(request.create_task())

    def _get_pending_requests(self) -> list[_Request]:
        return [request for request in self._requests.values() if not request.job.is_done]

    def _select_request(self) -> _Request | None:
        requests = self._get_pending_requests()
        if trial_requests := [request for request in requests if request.trial_seconds > 0]:
            return max(trial_requests, key=lambda request: request.trial_seconds)
        # Long jobs run one at a time, because each can use the layered pass's whole memory limit.
        if requests and self.remaining_seconds > 0 and not self._timeline.is_in_layered_pass:
            return requests[0]
        return None
