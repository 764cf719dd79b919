"""What the page holds compressed: `explain` for each class, and the calls from the entry points."""

import sys
from collections.abc import Mapping
from hashlib import sha256

from msgspec import Raw, json
from msgspec.structs import replace

from fcamine.corners.model import Explanation
from fcamine.documents import explain
from fcamine.documents.facts import kind_of
from fcamine.documents.model import present
from fcamine.project.corners import explain_each
from fcamine.project.facade import Project
from fcamine.project.other_files import other_files_of
from fcamine.project.rankings import key_classes_key
from fcamine.report.calls import Calls
from fcamine.report.markup import Html
from fcamine.report.packing import Packer, compressed
from fcamine.runtime import budget

NO_EXPLANATIONS = compressed([])
NO_CALLS = compressed({"entrances": [], "levels": []})


def packed_explanations(
    project: Project, html: Html, summaries: Mapping[str, str], refused: tuple[str, ...]
) -> str:
    """`refused` names the parts that a limit keeps from them. Raises LimitError."""

    def compute() -> str:
        deadline = _admitted("explaining each class", project)
        each = []
        for found in explain_each(project):
            deadline.check()
            each.append(_packed(replace(found, summary=summaries.get(found.name, "")), packer))
        return compressed(each)

    packer = Packer(html)
    files = other_files_of(project).digest, key_classes_key(project)
    key = "report explanations", files, refused, sha256(repr(summaries).encode()).digest()
    return project.remembered(key, str, compute)


def packed_calls(project: Project, html: Html) -> str:
    """Raises LimitError."""

    def compute() -> str:
        calls = Calls(project.model, html, _admitted("following each entry point", project))
        return compressed({"entrances": calls.entrances(), "levels": calls.levels})

    return (
        project.remembered("report calls", str, compute) if project.model.has_members else NO_CALLS
    )


def _admitted(task: str, project: Project) -> budget.Deadline:
    """Both parts have one forecast, since they hold the same call graph."""
    cost = budget.PROGRAM + budget.EXPLAINED_TYPE * len(project.facts.types)
    budget.check(task, cost, project.work)
    return budget.Deadline(task, project.work)


def _packed(found: Explanation, packer: Packer) -> Raw:
    """As JSON at once, which takes far less memory than its lists."""
    labels = packer.labels
    document = explain.document(found, labels, top=sys.maxsize)
    parts = {
        "kind": kind_of(replace(labels.facts.types[found.name], kind=found.kind)),
        "lead": packer.blocks(present(document.warning, *document.lead)),
        "blocks": packer.blocks(document.blocks),
    }
    return Raw(json.encode(parts))
