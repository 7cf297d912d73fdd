"""The errors that lexdb raises for a mistake that the user can mend."""


class LexdbError(Exception):
    """The base of them all. The message names the cause and the mend."""


class InputError(LexdbError):
    """A corpus, gold or term file cannot be read as it stands."""


class DatabaseError(LexdbError):
    """The database cannot be opened, read or written."""


class UsageError(LexdbError):
    """An argument or setting is wrong, or names something that does not exist."""
