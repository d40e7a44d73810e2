"""The characters on a page, with their places and fonts."""
