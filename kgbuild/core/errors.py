"""Errors whose message is meant for the user: what is wrong, where, and what to do."""


class KgbuildError(Exception):
    """The command line prints the message and exits with status 1."""


class UnreadableFile(KgbuildError):
    """One corpus file cannot be read. The run goes on with the others."""
