"""The course as a static website. Its pages are in web/, and `browser` is its Python."""
