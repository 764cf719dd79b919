"""Which source files there are, which of them are the project's own code, and their bytes.

`listing` lists a folder or an archive, and `revisions` a git commit. `roots` groups the files by
their `layout`. `hints`, `contents` and `samples` say what each group is, `references` what depends
on it, and `selection` decides. `copies` then drops all but the newest of several versions.
`finding` joins these steps.

For `diff`, `sides` says what two names stand for. `git_tree` lays out a commit or a working tree
from `git_entries` and `git_submodules`, and only `git_process` runs git.
"""

from typing import TYPE_CHECKING

from fcamine.runtime.lazy import submodules

if TYPE_CHECKING:
    from fcamine.sources import beside as beside
    from fcamine.sources import copies as copies
    from fcamine.sources import finding as finding
    from fcamine.sources import git_process as git_process
    from fcamine.sources import revisions as revisions
    from fcamine.sources import selection as selection
    from fcamine.sources import whereabouts as whereabouts
else:
    __getattr__ = submodules(__name__)
