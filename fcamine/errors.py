"""The errors that fcamine raises on purpose. Each message is written for the user."""


class FcamineError(Exception):
    """Base of all errors that name their own cause."""


class InputError(FcamineError):
    """A file or folder cannot be used, or holds nothing to work on."""


class UsageError(FcamineError):
    """An option, class name, id or query is wrong."""


class LimitError(FcamineError):
    """The work would pass a time, memory or size limit."""
