"""Sound, and what is seen of it: knocks, bells and the finish."""
