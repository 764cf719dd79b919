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

_TASK = "explaining each class"
NO_DETAILS = compressed({"classes": [], "entrances": []})


def details(
    project: Project, html: Html, summaries: Mapping[str, str], refused: tuple[str, ...]
) -> str:
    """`refused` names the parts that a limit keeps from it. Raises LimitError."""
    files = other_files_of(project).digest, key_classes_key(project)
    key = "report", files, refused, sha256(repr(summaries).encode()).digest()
    return project.remembered(key, str, lambda: compressed(_gathered(project, html, summaries)))


def _gathered(project: Project, html: Html, summaries: Mapping[str, str]) -> dict[str, object]:
    cost = budget.PROGRAM + budget.EXPLAINED_TYPE * len(project.facts.types)
    budget.check(_TASK, cost, project.work)
    deadline, packer = budget.Deadline(_TASK, project.work), Packer(html)

    def packed(found: Explanation) -> Raw:
        """As JSON at once, which takes far less memory than its lists."""
        deadline.check()
        found = replace(found, summary=summaries.get(found.name, ""))
        document = explain.document(found, html.labels, top=sys.maxsize)
        parts = {
            "kind": kind_of(replace(project.facts.types[found.name], kind=found.kind)),
            "lead": packer.blocks(present(document.warning, *document.lead), found.file),
            "blocks": packer.blocks(document.blocks, found.file),
        }
        return Raw(json.encode(parts))

    classes = [packed(found) for found in explain_each(project)]
    calls = Calls(project.model, html, packer, deadline)
    entrances = calls.entrances() if project.model.has_members else []
    return {
        "classes": classes,
        "entrances": entrances,
        "levels": calls.levels,
        "files": list(packer.files),
    }
