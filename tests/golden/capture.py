"""Results of idatui's public interfaces, in a form that can be stored as JSON and compared."""

import gc
import hashlib
import io
import json
import os
import shlex
import signal
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import idatui.cli

GOLDEN_DIRECTORY = Path(__file__).parent


def run_cli(command):
    """Run `idatui COMMAND` in process, from this directory; return its exit status and output."""
    output = io.StringIO()
    errors = io.StringIO()
    sigpipe_handler = signal.getsignal(signal.SIGPIPE)
    with (
        patch.object(sys, "argv", ["idatui", "--lang", "en", *shlex.split(command)]),
        patch.dict(os.environ),
        chdir(GOLDEN_DIRECTORY),
        redirect_stdout(output),
        redirect_stderr(errors),
    ):
        try:
            status = idatui.cli.main()
        except SystemExit as exit_request:
            status = exit_request.code
        finally:  # `main` expects to own the process.
            signal.signal(signal.SIGPIPE, sigpipe_handler)
            gc.unfreeze()
    assert output.getvalue(), f"'idatui {command}' printed nothing: {errors.getvalue()}"
    return status, output.getvalue()


def capture_json(command):
    status, output = run_cli(f"{command} --json")
    return {"exit_status": status, "output": json.loads(output)}


def capture_trace(arguments, keys=None):
    """Summarize `trace ARGUMENTS`: sample rows and a digest, of `keys` or else of every key."""
    status, output = run_cli(f"trace {arguments} --format jsonl")
    # With `parse_int=float`, 7 and 7.0 have the same digest.
    steps = [json.loads(line, parse_int=float) for line in output.splitlines()]
    keys = keys or list(steps[0])
    rows = [[step[key] for key in keys] for step in steps]
    return {
        "exit_status": status,
        "keys": keys,
        "step_count": len(rows),
        "samples": [rows[0], rows[len(rows) // 2], rows[-1]],
        "sha256": hashlib.sha256(json.dumps(rows).encode()).hexdigest(),
    }


def capture_library(file, options):
    """Return every attribute of `Result`, `Iteration`, `Step` and `Node` that the manual names."""
    with chdir(GOLDEN_DIRECTORY):
        search = idatui.load(file, **options)
    result = idatui.solve(search, max_seconds=None)
    assert isinstance(search, idatui.Search)
    assert isinstance(result, idatui.Result)
    assert all(isinstance(iteration, idatui.Iteration) for iteration in result.iterations)
    steps = list(idatui.trace(search, first=3))
    captured = {
        "result": _get_attributes(
            result,
            "status cost path moves lower_bound optimal best_cost why_not_optimal stopped_by "
            "steps visited pruned peak_nodes",
        ),
        "iterations": [
            _get_attributes(iteration, "cut next_cut steps visited pruned")
            for iteration in result.iterations
        ],
        "steps": [_describe_step(step) for step in (steps[0], steps[len(steps) // 2], steps[-1])],
    }
    encoded = json.dumps(captured, default=list)  # A tile state may be any sequence of numbers.
    return json.loads(encoded, parse_float=lambda text: round(float(text), 9))


def _describe_step(step):
    assert isinstance(step, idatui.Step)
    assert isinstance(step.kind, idatui.Kind)
    assert isinstance(step.node, idatui.Node)
    return _get_attributes(step, "number kind iteration cut next_cut visited pruned state") | {
        "node": _get_attributes(step.node, "state g h f depth"),
        "parent": step.node.parent and step.node.parent.state,
        "stack": [node.state for node in step.stack],
    }


def _get_attributes(instance, names):
    return {name: getattr(instance, name) for name in names.split()}
