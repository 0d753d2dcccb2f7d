"""Wall-clock timing for the benchmarks."""

from time import perf_counter


def time_call(function, *args, **kwargs):
    """Return the elapsed seconds and the result of `function(*args, **kwargs)`."""
    start_time = perf_counter()
    result = function(*args, **kwargs)
    return perf_counter() - start_time, result


def measure_durations(repeat_count, function, *args, **kwargs):
    """Return the elapsed seconds of each of `repeat_count` calls."""
    return [time_call(function, *args, **kwargs)[0] for _ in range(repeat_count)]
