"""Takes card payments and issues refunds for online shops."""

__version__ = "2.7.3"
