"""The kinds of doubt that have a remedy of their own. Any other is a plain text."""


class LateFlag(str):
    """Days late, or an extension, settles it."""


class FileFlag(str):
    """A choice between rival files settles it."""


class PartnerHold(str):
    """A student's own work came after the decision to give them a partner's."""


class StaleHold(str):
    """A row of the adjustments does not fit today's work. The desk sees that for itself."""
