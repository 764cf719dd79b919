"""Declarations that several tests of idioms share."""

TOPICS = ["Fetch", "Vote", "Join", "Leave", "Sync", "List", "Alter", "Drop"]
MANY = [first + second for first in TOPICS for second in TOPICS[:3]]
WORK = "{ System.gc(); System.exit(1); }"
REQUESTS = (
    "abstract class Request { abstract Response error(); }",
    "abstract class Response { abstract void send(); }",
    "class $Response extends Response { void send() {} }",
    """class $Request extends Request {
        Response error() { return new $Response(); }
        static class Builder { $Request build() { return new $Request(); } }
    }""",
)
