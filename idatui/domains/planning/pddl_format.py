"""Reads a PDDL problem and its domain."""

import os
import re
from pathlib import Path

from idatui.documents.document import Document
from idatui.documents.source_file import SourceFile, read_text
from idatui.domains.planning.grounding import ground_task
from idatui.domains.planning.pddl_definition import parse_definition
from idatui.domains.planning.pddl_validation import build_lifted_task
from idatui.errors import InputError, quote_value
from idatui.i18n import _


def read_pddl(source: SourceFile) -> Document:
    problem = parse_definition(source.text, source.path, "problem")
    domain_path = Path(source.consume_option("domain") or source.path.with_name("domain.pddl"))
    if not os.path.isfile(domain_path):
        message = _("the domain file {name} was not found: give --domain FILE")
        raise InputError(message.format(name=quote_value(domain_path.name)))
    domain = parse_definition(read_text(domain_path), domain_path, "domain")
    task = ground_task(build_lifted_task(domain, problem))
    comments = re.findall(r"^;+ *(title|note):(.*)", source.text, re.MULTILINE)
    header = {"title": problem.name, "note": ""} | {key: text.strip() for key, text in comments}
    return source.apply_options(Document(task, title=header["title"], note=header["note"]))
