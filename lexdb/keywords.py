"""Messages name the command line's options. This tells callers in Python the keyword for each."""

import re
from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import ParamSpec, TypeVar

from lexdb.errors import LexdbError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def naming_keywords(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Add a note to the function's errors. Tracebacks show notes, and the command line does not."""
    keywords = signature(function).parameters

    @wraps(function)
    def call(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        try:
            return function(*arguments, **options)
        except LexdbError as error:
            for option in dict.fromkeys(re.findall(r"(?<!\S)--([a-z-]+)", str(error))):
                stem = option.replace("-", "_")
                if keyword := next((name for name in sorted(keywords) if name.startswith(stem)), None):
                    error.add_note(f"In Python, --{option} is {function.__name__}(..., {keyword}=...).")
            raise

    return call
