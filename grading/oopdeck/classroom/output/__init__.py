"""What a run leaves for the instructor: the output folder and the files in it."""

from ...moved import forwarder

__getattr__ = forwarder(__name__)
