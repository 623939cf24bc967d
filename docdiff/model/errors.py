"""Defines the failures that a user can mend. Each message names the cause and, where there is one, the cure."""


class DocdiffError(Exception):
    """Every error that docdiff raises on purpose derives from this."""


class InputError(DocdiffError):
    """What was given to compare cannot be used."""


class SettingsError(DocdiffError):
    """A settings file or an option holds something that docdiff does not accept."""


class OutputError(DocdiffError):
    """A result could not be written."""


class ForgeError(DocdiffError):
    """A comment could not be posted."""
