"""Verdicts as text, as a table, as JSON and as CSV, and the files of their counterexamples."""

import csv
import io
import json
import shlex
import textwrap
from collections.abc import Iterator, Sequence
from itertools import batched, count
from pathlib import Path

from idatui.core.formatting import sanitize_text
from idatui.i18n import N_, _, ngettext
from idatui.report.table import LINE_WIDTH, create_row_template
from idatui.teaching.program_testing.result_checks import FailureKind
from idatui.teaching.program_testing.tester import Failure, Verdict

_KIND_LABELS = frozendict(
    {
        FailureKind.CRASH: N_("crash"),
        FailureKind.TIMEOUT: N_("does not finish"),
        FailureKind.INVALID_PATH: N_("invalid path"),
        FailureKind.SUBOPTIMAL: N_("suboptimal path"),
        FailureKind.MISSED_PATH: N_("missed path"),
        FailureKind.TRACE: N_("wrong expansions"),
    }
)


def save_counterexample(failure: Failure, directory: Path, stem: str) -> Path | None:
    """Write a new file, or reuse an identical one. No existing file is replaced."""
    if failure.problem is None or failure.tracer_arguments:
        return None
    data = failure.problem.encode(errors="replace")
    directory.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        path = directory / f"{stem}{f'-{number}' if number > 1 else ''}{failure.suffix}"
        try:
            with path.open("xb") as file:
                file.write(data)
        except FileExistsError:
            if not (path.is_file() and path.stat().st_size == len(data)):
                continue
            if path.read_bytes() != data:
                continue
        break
    return path


def _format_tracer_command(failure: Failure, path: Path | None) -> str:
    """Return the command that opens the counterexample; empty if it is in no file."""
    arguments = failure.tracer_arguments
    if path:
        arguments = [f"./{path}" if str(path).startswith("-") else str(path)]
    return shlex.join(["idatui", *arguments, "--step", str(failure.step)]) if arguments else ""


def format_verdict_lines(verdict: Verdict, saved_path: Path | None) -> Iterator[str]:
    yield sanitize_text(f"{verdict.file}: {_format_heading(verdict)}")
    if not (failure := verdict.failure):
        return
    for group in failure.graph_lines:
        for items in batched(group, 5, strict=False):
            yield sanitize_text("  " + "    ".join(items))
    paragraphs = failure.message.splitlines()
    if failure.causes:
        description = f" {_('Or:')} ".join(dict.fromkeys(failure.causes.values()))
        paragraphs.append(_("Probable cause: {description}").format(description=description))
    for paragraph in paragraphs:
        yield from textwrap.wrap(
            sanitize_text(paragraph), LINE_WIDTH, initial_indent="  ", subsequent_indent="  "
        )
    if command := _format_tracer_command(failure, saved_path):
        yield sanitize_text("  " + _("See it: {command}").format(command=command))


def _format_heading(verdict: Verdict) -> str:
    if not verdict.failure:
        message = ngettext("passed {count} case", "passed {count} cases", verdict.case_count)
        return message.format(count=verdict.case_count)
    node_count = verdict.failure.node_count
    if node_count and verdict.failure.graph_lines:
        size = ngettext("{count} node", "{count} nodes", node_count).format(count=node_count)
        return _("wrong on this graph ({size})").format(size=size)
    return _(_KIND_LABELS[verdict.failure.kind])


def format_table_lines(
    verdicts: Sequence[Verdict], saved_paths: Sequence[Path | None]
) -> Iterator[str]:
    rows = [[_("Program"), _("Verdict"), _("Probable cause"), ""]]
    for verdict, path in zip(verdicts, saved_paths, strict=True):
        row = [verdict.file, _("passed"), "", ""]
        if failure := verdict.failure:
            cause = ", ".join(failure.causes) or failure.message.splitlines()[0][:60]
            command = _format_tracer_command(failure, path)
            row[1:] = _(_KIND_LABELS[failure.kind]), cause, command
        rows.append([sanitize_text(cell) for cell in row])
    widths = [max(1, *map(len, column)) for column in zip(*rows, strict=True)]
    template = create_row_template("<" * len(widths), widths)
    yield from (template.format(*row).rstrip() for row in rows)
    failed_count = sum(bool(verdict.failure) for verdict in verdicts)
    yield ""
    yield _("Passed: {passed}. Failed: {failed}.").format(
        passed=len(verdicts) - failed_count, failed=failed_count
    )


def format_verdicts_json(verdicts: Sequence[Verdict]) -> str:
    return json.dumps([_serialize_verdict(verdict) for verdict in verdicts])


def _serialize_verdict(verdict: Verdict) -> dict[str, object]:
    failure = verdict.failure
    return {
        "file": verdict.file,
        "passed": failure is None,
        "case_count": verdict.case_count,
        "failure": failure
        and {
            "kind": failure.kind,
            "message": failure.message,
            "causes": list(failure.causes),
            "problem": failure.problem,
            "step": failure.step,
        },
    }


def format_verdicts_csv(verdicts: Sequence[Verdict]) -> str:
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(["file", "passed", "case_count", "kind", "causes", "step", "message"])
    for verdict in verdicts:
        details: list[object] = [""] * 4
        if failure := verdict.failure:
            message = sanitize_text(failure.message)
            details = [failure.kind, "; ".join(failure.causes), failure.step, message]
        file = sanitize_text(verdict.file)
        if file.startswith(("=", "+", "-", "@")):  # A spreadsheet would evaluate it as a formula.
            file = "./" + file
        writer.writerow([file, "false" if failure else "true", verdict.case_count, *details])
    return output.getvalue().removesuffix("\n")
