"""The files of a git revision, in the form in which folders and archives are listed."""

from fcamine.facts.model import Note
from fcamine.sources.files import SourceFile, disk_file
from fcamine.sources.git import Revision
from fcamine.sources.git_tree import Blob, list_above, list_revision
from fcamine.sources.listing import FileTree, add_flat


def revision_tree(revision: Revision) -> FileTree:
    tree = FileTree("", revision.folder.parts)
    add_flat(tree, map(_file, list_revision(revision)))
    return tree


def files_above(revision: Revision) -> dict[str, SourceFile | Note]:
    """The files in the folders above, by paths such as `../lombok.config`."""
    return {blob.path: _file(blob) for blob in list_above(revision)}


def _file(blob: Blob) -> SourceFile | Note:
    if blob.problem:
        return Note(blob.path, blob.problem)
    if blob.on_disk:
        return disk_file(blob.on_disk, blob.path)
    stamp = blob.size, int(blob.id[:16], 16)
    return SourceFile(blob.path, blob.size, stamp, blob.repository, blob.origin, blob.id)
