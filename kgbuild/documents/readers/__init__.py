"""One reader a format. A reader reports what it saw, and `outline` decides what heads what."""
