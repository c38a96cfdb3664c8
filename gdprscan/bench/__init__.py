"""`gdprscan bench`: measures accuracy and speed. Nothing on the `check` path imports it."""
