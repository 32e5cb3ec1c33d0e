"""Calculates wages and withholding and issues payslips."""

__version__ = "4.1.8"
