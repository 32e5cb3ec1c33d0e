"""Connects customer apps to OAuth providers and tracks their grants."""

__version__ = "1.9.5"
