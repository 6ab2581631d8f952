import os

# The engine learns only in the tests of that, which have a cache of their own.
os.environ["ANYPLY_LEARN"] = "0"
