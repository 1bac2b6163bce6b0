"""From a student's files to a result: the workers, and the cache that spares them."""
