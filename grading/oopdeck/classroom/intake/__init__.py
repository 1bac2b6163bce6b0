"""From a download to each student's files, laid out as their workspace had them."""
