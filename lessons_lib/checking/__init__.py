"""How an answer is run and judged. Nothing here knows a lesson: those are in `exercises`."""
