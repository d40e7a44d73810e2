"""The tables that users keep: aliases, terms, codes and verdicts."""
