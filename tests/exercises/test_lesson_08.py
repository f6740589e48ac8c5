"""Answers in matrix form as learners write them, in other words than the checker's own."""

import numpy as np
import statsmodels.api as sm
from numpy.linalg import inv, solve

import lessons_lib as ll


def summing(update, first=0):
    def dot(values, weights):
        total = 0
        for j in range(first, len(weights)):
            total = update(total, values, weights, j)
        return total

    return dot


def errors(w, A, t):
    return A.dot(w) - t


def by_columns(w, A, t):
    return [2 * np.mean(column * errors(w, A, t)) for column in A.T]


def looping(
    start=lambda A: [0.0] * len(A[0]),
    move=lambda w, g, rate: w - rate * g,
    passes=range,
):
    def descend(A, t, rate, steps):
        w = np.array(start(A))
        for _ in passes(steps):
            w = move(w, np.array(by_columns(w, A, t)), rate)
        return w

    return descend


def subtract_in_place(w, g, rate):
    w -= rate * g
    return w


def store_each(w, g, rate):
    for j in range(len(w)):
        w[j] = w[j] - rate * g[j]
    return w


def returns_early(A, t, rate, steps):
    w = np.zeros(A.shape[1])
    for _ in range(steps):
        return w - rate * np.array(by_columns(w, A, t))


def gradient_before_the_loop(A, t, rate, steps):
    w = np.zeros(A.shape[1])
    g = np.array(by_columns(w, A, t))
    for _ in range(steps):
        w -= rate * g
    return w


def integers(A):
    return [0] * len(A[0])


RIGHT = [
    ("dot", summing(lambda s, a, w, j: s + w[j] * a[j])),
    ("dot", lambda a, w: sum(a * w)),
    ("matrix_gradient", by_columns),
    ("matrix_gradient", lambda w, A, t: errors(w, A, t) @ A * 2 / A.shape[0]),
    ("matrix_descent", looping()),
    ("matrix_descent", looping(move=subtract_in_place)),
    ("matrix_descent", looping(start=integers)),
    ("matrix_mse", lambda w, A, t: np.mean((t[:, None] - A @ w[:, None]) ** 2)),
    ("normal_equations", lambda A, t: inv(A.T @ A) @ A.T @ t),
    ("normal_equations", lambda A, t: sm.OLS(t, A).fit().params),
]
WRONG = {
    "dot": {
        "last product only": summing(lambda s, a, w, j: a[j] * w[j]),
        "first product only": lambda a, w: next(p * q for p, q in zip(a, w, strict=True)),
        "pairs added": summing(lambda s, a, w, j: s + a[j] + w[j]),
        "products not summed": lambda a, w: list(w * a),
        "whole arrays in the loop": summing(lambda s, a, w, j: s + a * w),
        "sums multiplied": lambda a, w: sum(p * q for p in a for q in w),
        "first pair skipped": summing(lambda s, a, w, j: s + a[j] * w[j], first=1),
        "intercept added again": lambda a, w: w[0] + sum(a * w),
        "total counted twice": summing(lambda s, a, w, j: s + s + a[j] * w[j]),
    },
    "matrix_gradient": {
        "wrong sign": lambda w, A, t: -np.array(by_columns(w, A, t)),
        "lost factor 2": lambda w, A, t: errors(w, A, t) @ A / len(t),
        "sum for mean": lambda w, A, t: 2 * errors(w, A, t) @ A,
        "lost factor 2 + sum for mean": lambda w, A, t: errors(w, A, t) @ A,
        "no transpose": lambda w, A, t: 2 * A.dot(errors(w, A, t)) / len(t),
        "products not summed": lambda w, A, t: 2 * errors(w, A, t) * A.T / len(t),
        "star without transpose": lambda w, A, t: 2 * errors(w, A, t) * A / len(t),
        "summed to one number": lambda w, A, t: sum(by_columns(w, A, t)),
        "averaged to one number": lambda w, A, t: np.mean(by_columns(w, A, t)),
        "mean of the sums": lambda w, A, t: 2 * (errors(w, A, t) @ A).mean(),
        "columns for rows": lambda w, A, t: 2 * errors(w, A, t) @ A / len(w),
        "cells for rows": lambda w, A, t: 2 * errors(w, A, t) @ A / np.size(A),
        "residuals squared": lambda w, A, t: -2 * errors(w, A, t) ** 2 @ A / len(t),
        "intercept left out": lambda w, A, t: by_columns(w, A, t)[1:],
        "intercept last": lambda w, A, t: [*(g := by_columns(w, A, t))[1:], g[0]],
        "column for vector": lambda w, A, t: [[g] for g in by_columns(w, A, t)],
        "target for residuals": lambda w, A, t: by_columns(0 * w, A, t),
        "predictions for residuals": lambda w, A, t: by_columns(-w, A, 0 * t),
        "star for predictions": lambda w, A, t: 2 * A.T.dot(w * A - t) / len(t),
        "weights on the left": lambda w, A, t: 2 * (w.dot(A) - t) @ A / len(t),
        "no brackets": lambda w, A, t: -2 * A.T.dot(t) / len(t) - A.dot(w),
        "intercept added again": lambda w, A, t: 2 * (w[0] + errors(w, A, t)) @ A / len(t),
        "column minus vector": lambda w, A, t: 2 * A.T @ errors(w.reshape(-1, 1), A, t) / len(t),
    },
    "matrix_descent": {
        "uphill": looping(move=lambda w, g, rate: w + rate * g),
        "lost rate": looping(move=lambda w, g, rate: w - g),
        "divided by n again": lambda A, t, rate, steps: looping()(A, t, rate / len(A), steps),
        "one step only": returns_early,
        "a step too few": looping(passes=lambda steps: range(1, steps)),
        "a step too many": looping(passes=lambda steps: range(steps + 1)),
        "stale gradient": gradient_before_the_loop,
        "weights never change": looping(move=lambda w, g, rate: w),
        "step for weights": looping(move=lambda w, g, rate: -rate * g),
        "start at ones": looping(start=lambda A: A[0] * 0 + 1),
        "a weight for each row": looping(start=lambda A: np.zeros(A.shape[0])),
        "always two weights": looping(start=lambda A: [0.0, 0.0]),
        "always three weights": looping(start=lambda A: [0.0, 0.0, 0.0]),
        "always four weights": looping(start=lambda A: np.zeros(4)),
        "integer weights": looping(start=integers, move=store_each),
    },
    "matrix_mse": {
        "column minus vector": lambda w, A, t: np.mean((t.reshape(-1, 1) - A @ w) ** 2),
        "star for predictions": lambda w, A, t: np.square(w * A - t).mean(),
        "root taken": lambda w, A, t: np.linalg.norm(errors(w, A, t)) / len(t) ** 0.5,
        "mean before square": lambda w, A, t: np.square(errors(w, A, t).mean()),
    },
    "normal_equations": {
        "divided by a matrix": lambda A, t: t.dot(A) / A.T.dot(A),
        "reciprocals for inverse": lambda A, t: (1 / A.T.dot(A)).dot(t @ A),
        "multiplied, not solved": lambda A, t: A.T.dot(A).dot(t @ A),
        "right side alone": lambda A, t: t @ A,
        "solved without transposes": lambda A, t: inv(A) @ t,
        "bare target": lambda A, t: inv(A.T @ A) @ t,
        "transpose on the wrong side": lambda A, t: solve(A.dot(A.T), t @ A),
        "star for product": lambda A, t: solve(A * A.T, t @ A),
        "extra division by n": lambda A, t: solve(A.T @ A, t @ A / len(t)),
    },
}


def test_a_wrong_gradient_is_shown_beside_finite_differences():
    message = ll.check("matrix_gradient", WRONG["matrix_gradient"]["sum for mean"]).message
    assert "you get [−30, −68]" in message
    assert "finite-difference estimate (−10, −22.6667)" in message


def test_the_column_trap_is_shown_on_a_perfect_fit():
    message = ll.check("matrix_mse", WRONG["matrix_mse"]["column minus vector"]).message
    assert "you get 5.33333, and the right result is 0" in message
