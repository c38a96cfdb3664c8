"""`gdprscan train`. It needs the `train` extra; nothing on the `check` path imports it."""
