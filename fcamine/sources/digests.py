"""Tell whether a file has changed since it was read."""

from fcamine.errors import InputError
from fcamine.sources.files import SourceFile, read_source
from fcamine.sources.git import blob_id

UNREADABLE = b""


def digest(file: SourceFile, data: bytes) -> bytes:
    """What a file's facts rest on: its content, and the Lombok settings in force for it.

    Times of files on disk are too coarse to trust. Such a file gets the id that git would give it,
    so that it is the same as in a revision. An archive has a checksum of each entry.
    """
    content = file.blob or (repr(file.stamp) if file.entry else blob_id(data))
    return (content + (repr(file.lombok) if file.lombok else "")).encode()


def current_digest(file: SourceFile) -> bytes:
    try:
        return digest(file, b"" if file.entry else read_source(file))
    except InputError:
        return UNREADABLE
