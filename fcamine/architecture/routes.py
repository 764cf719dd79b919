"""Which method serves which HTTP request."""

from msgspec import Struct


class Route(Struct, frozen=True, gc=False):
    """A kind of HTTP request, and the method that serves it."""

    verb: str
    """Such as `GET`, or `*` where the mapping names none."""
    path: str
    """It starts with `/`. A part that the source does not tell is `…`."""
    method: str
    """As in `shop.Orders#find(long)`."""
    line: int
    """That of the method, in the file of the class that declares it."""
