import numpy as np

RIGHT = [
    ("joint_rmse", lambda a, i, b, j: np.sqrt(np.mean(np.square([a] * i + [b] * j)))),
    ("joint_rmse", lambda a, i, b, j: np.average([a * a, b * b], weights=[i, j]) ** 0.5),
]
WRONG = [
    ("joint_rmse", "mean of the two", lambda a, i, b, j: np.mean([a, b])),
    ("joint_rmse", "roots weighted", lambda a, i, b, j: np.average([a, b], weights=[i, j])),
    ("joint_rmse", "sizes ignored", lambda a, i, b, j: np.hypot(a, b) / 2**0.5),
    ("joint_rmse", "stopped at MSE", lambda a, i, b, j: np.mean(np.square([a] * i + [b] * j))),
]
