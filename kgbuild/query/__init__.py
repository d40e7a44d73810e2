"""Asking the graph: about an entity, a question or a prescription. From Python, the command line or MCP."""
