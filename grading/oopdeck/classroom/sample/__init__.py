"""An invented class, to try the commands on."""

from ...moved import forwarder

__getattr__ = forwarder(__name__)
