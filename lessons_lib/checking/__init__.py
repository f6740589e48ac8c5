"""How an answer is run and judged. Nothing here knows a lesson: those are in `exercises`.

Start at `judge.py`. It runs the answer (`attempt.py`), tries the known mistakes, and then looks
for the faulty line (`locating.py`).
"""
