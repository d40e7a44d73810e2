"""The command line. Heavy imports stay inside the commands, so that --help is instant."""

import gc
import io
import sys

import typer

from kgbuild.cli import graph_commands, model_commands, query_commands, read
from kgbuild.cli.failures import explained
from kgbuild.core.terminal import say

# A run makes millions of small records and next to no cycles, so looking for those often is wasted.
RECORDS_BETWEEN_COLLECTIONS = 50_000

# Typer's own tracebacks can show local variables, and one of them may be a password.
app = typer.Typer(
    help="Build a knowledge graph from Chinese documents, with evidence on every edge.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

app.command()(graph_commands.run)
app.command()(graph_commands.export)
app.command()(graph_commands.review)
app.command()(graph_commands.remove)
app.command()(graph_commands.status)
app.command()(query_commands.show)
app.command()(query_commands.ask)
app.command()(query_commands.warnings)
app.command()(query_commands.mcp)
app.command()(read.read)
app.command()(model_commands.extract)
app.command()(model_commands.evaluate)
app.command()(model_commands.train)
app.command()(model_commands.convert)


def main() -> None:
    gc.set_threshold(RECORDS_BETWEEN_COLLECTIONS)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Whatever the locale, as on Windows a redirected stream would get a legacy code page.
        # Each line goes out at once, for a program that reads them as they come.
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape", newline="\n", line_buffering=True)
    try:
        app()
    except Exception as error:
        if (message := explained(error)) is None:
            raise
        say(f"Error: {message}")
        sys.exit(1)
