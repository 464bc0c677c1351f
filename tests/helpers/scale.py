"""The wide runs are small by default, and full-sized where FULL_TESTS is set, as in .ci/run."""

import os


def scaled(usual, full):
    return full if os.environ.get("FULL_TESTS") else usual
