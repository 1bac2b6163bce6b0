"""From a download to each student's files, laid out as their workspace had them."""

from ...moved import forwarder

__getattr__ = forwarder(__name__)
