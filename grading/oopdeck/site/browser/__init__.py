"""What runs inside the site's worker, on Pyodide. web/src/python/ is the other end."""
