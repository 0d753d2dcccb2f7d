"""The interval between the yields of a counting loop."""

import pytest

from idatui.counting import yield_interval


@pytest.mark.parametrize(("event_seconds", "expected"), [(1e-6, 200), (1.4e-3, 2), (0.1, 1)])
def test_interval_adapts_and_batches_keep_their_size(monkeypatch, event_seconds, expected):
    event_count = 0
    monkeypatch.setattr(yield_interval, "perf_counter", lambda: event_count * event_seconds)
    interval = yield_interval.YieldInterval(200)
    batch_ends = []
    while event_count < 1000:
        length = interval.start_interval()
        event_count += length
        if interval.finish_interval():
            batch_ends.append(event_count)
    assert length == expected
    assert batch_ends == [200, 400, 600, 800, 1000]
