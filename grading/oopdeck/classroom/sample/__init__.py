"""An invented class, to try the commands on."""
