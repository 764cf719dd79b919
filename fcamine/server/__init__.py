"""Serve the answers to editors and coding agents, by the Model Context Protocol.

`tools` says what can be asked, `replies` puts a document into a few kilobytes, `session` keeps the
project up to date, and `protocol` is the only module that needs the `mcp` package.
"""
