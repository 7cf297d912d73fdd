"""python -m lexdb"""

from importlib import import_module

# By name, since the folder `cli` becomes `lexdb.cli` only on installing.
import_module("lexdb.cli.main").main()
