"""Answers to the exercises of the set `core`, written blind to the checks.

They are model-written and model-labelled from the stubs alone, and stand as
first written. A source may call earlier exercises by name. The third entry of
a wrong answer is the `mistake` that it got if that diagnosis is true, and
otherwise None.
"""

# ruff: noqa: E501

RIGHT = [
    # First labelled wrong, but the marking rules give a changed argument a note and full marks.
    (
        "descent_step",
        """\
def descent_step(w, X, y, eta):
    w -= eta * gradient(w, X, y)
    return w
""",
    ),
    (
        "sigmoid",
        """\
import numpy as np


def sigmoid(s):
    return 0.5 * (1 + np.tanh(np.asarray(s) / 2))
""",
    ),
    (
        "sigmoid",
        """\
import numpy as np
import math


def sigmoid(s):
    one = lambda t: 1 / (1 + math.exp(-t)) if t >= 0 else math.exp(t) / (1 + math.exp(t))
    return np.vectorize(one, otypes=[float])(s)
""",
    ),
    (
        "sigmoid",
        """\
import numpy as np


def sigmoid(s):
    return np.reciprocal(1.0 + np.e ** (-s))
""",
    ),
    (
        "predict_proba",
        """\
import numpy as np


def predict_proba(w, X):
    return np.array([sigmoid(sum(a * b for a, b in zip(w, row))) for row in X])
""",
    ),
    (
        "predict_proba",
        """\
import numpy as np


def predict_proba(w, X):
    odds = np.exp(np.einsum("nd,d->n", X, w))
    return odds / (odds + 1)
""",
    ),
    (
        "predict_proba",
        """\
def predict_proba(w, X):
    return sigmoid(X.dot(w.reshape(-1, 1))).ravel()
""",
    ),
    (
        "sigmoid_symmetry",
        """\
def sigmoid_symmetry():
    return ["1-g(s)", "1-1/(1+exp(-s))", "exp(-s)/(1+exp(-s))", "1/(exp(s)+1)", "g(-s)"]
""",
    ),
    (
        "sigmoid_symmetry",
        """\
def sigmoid_symmetry():
    steps = ["1 - g(s)"]
    steps.append("1 - e**s/(1 + e**s)")
    steps.append("(1 + e**s - e**s)/(1 + e**s)")
    steps.append("1/(1 + e**(-(-s)))")
    steps.append("g(-s)")
    return steps
""",
    ),
    (
        "sigmoid_symmetry",
        """\
def sigmoid_symmetry():
    return ["1 - g(s)", "e^-s / (1 + e^-s)", "g(-s)"]
""",
    ),
    (
        "sigmoid_derivative",
        """\
def sigmoid_derivative():
    return ["diff(g(s), s)", "diff((1+e^-s)^-1, s)", "-(1+e^-s)^-2 * (-e^-s)", "1/(1+e^-s) * e^-s/(1+e^-s)", "g(s)g(-s)"]
""",
    ),
    (
        "sigmoid_derivative",
        """\
def sigmoid_derivative():
    return ["diff(g(s), s)", "(e^s(1+e^s) - e^s e^s)/(1+e^s)^2", "e^s/(1+e^s) - (e^s/(1+e^s))^2", "g(s) - g(s)^2"]
""",
    ),
    (
        "sigmoid_derivative",
        """\
def sigmoid_derivative():
    d = "(1 + exp(-s))"
    return ["diff(g(s), s)", f"exp(-s)/{d}**2", f"({d} - 1)/{d}**2", f"1/{d} * (1 - 1/{d})", "g(s)*[1 - g(s)]"]
""",
    ),
    (
        "cross_entropy",
        """\
import math


def cross_entropy(w, X, y):
    total = 0
    for xn, yn in zip(X, y):
        total += math.log(1 + math.exp(-yn * float(xn @ w)))
    return total / len(y)
""",
    ),
    (
        "cross_entropy",
        """\
import numpy as np


def cross_entropy(w, X, y):
    t = (y + 1) / 2
    s = X @ w
    return float(np.average(np.logaddexp(0, s) - t * s))
""",
    ),
    (
        "cross_entropy",
        """\
import numpy as np


def cross_entropy(w, X, y):
    p = predict_proba(w, X)
    return -np.log(np.where(y == 1, p, 1 - p)).mean()
""",
    ),
    (
        "error_derivative",
        """\
def error_derivative():
    return ["diff(ln(1 + e^(-y*w*x)), w)", "1/(1+e^(-ywx)) * e^(-ywx) * (-yx)", "-yx/(1+e^(ywx))", "-yx g(-ywx)"]
""",
    ),
    (
        "error_derivative",
        """\
def error_derivative():
    return ["diff(ln(1 + e^(-y*w*x)), w)", "diff(-ln(g(y*w*x)), w)", "-y*x*g(y*w*x)*(1 - g(y*w*x))/g(y*w*x)", "x*y*(g(y*w*x) - 1)"]
""",
    ),
    (
        "error_derivative",
        """\
def error_derivative():
    return ["diff(log(1 + exp(-y*w*x)), w)", "diff(1 + exp(-y*w*x), w)/(1 + exp(-y*w*x))", "-x*y*exp(-y*w*x)/(1 + exp(-y*w*x))", "-x*y*(1 - g(w*x*y))"]
""",
    ),
    (
        "gradient",
        """\
def gradient(w, X, y):
    return X.T @ (sigmoid(X @ w) - (y > 0)) / X.shape[0]
""",
    ),
    (
        "gradient",
        """\
import numpy as np


def gradient(w, X, y):
    N, d = X.shape
    out = [0.0] * d
    for j in range(d):
        for n in range(N):
            out[j] -= y[n] * X[n][j] / (1 + np.exp(y[n] * np.dot(w, X[n]))) / N
    return np.array(out)
""",
    ),
    (
        "gradient",
        """\
import numpy as np


def gradient(w, X, y):
    Z = np.diag(y) @ X
    return -np.average(Z * sigmoid(-Z @ w)[:, np.newaxis], axis=0)
""",
    ),
    (
        "descent_step",
        """\
import numpy as np


def descent_step(w, X, y, eta):
    new = np.array(w, dtype=float)
    new -= eta * gradient(w, X, y)
    return new
""",
    ),
    (
        "descent_step",
        """\
def descent_step(w, X, y, eta):
    pull = sum(yn * xn * sigmoid(-yn * xn.dot(w)) for xn, yn in zip(X, y))
    return w + (eta / len(X)) * pull
""",
    ),
    (
        "gradient_descent",
        """\
import numpy as np


def gradient_descent(w, X, y, eta, tol, max_steps):
    path = [w]
    while len(path) <= max_steps and np.sqrt(np.sum(gradient(path[-1], X, y) ** 2)) >= tol:
        path.append(descent_step(path[-1], X, y, eta))
    return path[-1], len(path) - 1
""",
    ),
    (
        "gradient_descent",
        """\
import itertools


def gradient_descent(w, X, y, eta, tol, max_steps):
    for k in itertools.count():
        if k == max_steps or (g := gradient(w, X, y)) @ g < tol**2:
            return w, k
        w = w - eta * g
""",
    ),
    (
        "hessian",
        """\
import numpy as np


def hessian(w, X):
    return np.mean([np.outer(x, x) * sigmoid(w @ x) * sigmoid(-w @ x) for x in X], axis=0)
""",
    ),
    (
        "hessian",
        """\
import numpy as np


def hessian(w, X):
    A = X / (2 * np.cosh(X @ w / 2))[:, None]
    return A.T @ A / len(A)
""",
    ),
    (
        "hessian",
        """\
import numpy as np


def hessian(w, X):
    p = 1 / (1 + np.exp(-X.dot(w)))
    return np.einsum("n,ni,nj->ij", p - p**2, X, X) / p.size
""",
    ),
    (
        "newton_step",
        """\
import numpy as np


def newton_step(w, X, y):
    s = X @ w
    p = sigmoid(s)
    r = p * (1 - p)
    return np.linalg.solve(X.T @ (r[:, None] * X), X.T @ (r * s + (y + 1) / 2 - p))
""",
    ),
    (
        "newton_step",
        """\
import numpy as np


def newton_step(w, X, y):
    delta, *_ = np.linalg.lstsq(hessian(w, X), -gradient(w, X, y), rcond=None)
    return w + delta
""",
    ),
]

WRONG = [
    (
        "sigmoid",
        """\
import numpy as np


def sigmoid(s):
    denom = 1 + np.exp(s)
    return 1 / denom
""",
        "exponent_sign",
    ),
    (
        "sigmoid",
        """\
import numpy as np


def sigmoid(s):
    return 1 / 1 + np.exp(-s)
""",
        "missing_brackets",
    ),
    (
        "sigmoid",
        """\
import math


def sigmoid(s):
    return 1.0 / (1.0 + math.exp(-s))
""",
        "numbers_only",
    ),
    (
        "predict_proba",
        """\
import numpy as np


def predict_proba(w, X):
    scores = np.dot(X, w)
    return scores
""",
        "scores_only",
    ),
    (
        "predict_proba",
        """\
def predict_proba(w, X):
    return sigmoid(w * X)
""",
        "entrywise_product",
    ),
    (
        "predict_proba",
        """\
import numpy as np


def predict_proba(w, X):
    return np.array([sigmoid(w[0] + w[1] * row[1]) for row in X])
""",
        "two_features_only",
    ),
    (
        "sigmoid_symmetry",
        """\
def sigmoid_symmetry():
    return ["1 - g(s)", "1 - 1/(1+e^-s)", "(1 + e^-s - 1)/(1+e^-s)", "e^-s/(1+e^-s)", "1/(1+e^s)", "-g(s)"]
""",
        None,
    ),
    (
        "sigmoid_symmetry",
        """\
def sigmoid_symmetry():
    return ["1 - g(s)", "1 - 1/(1+exp(-s))", "(1 - 1 - exp(-s))/(1+exp(-s))", "-1/(exp(s)+1)", "g(-s)"]
""",
        "wrong_sign",
    ),
    (
        "sigmoid_derivative",
        """\
def sigmoid_derivative():
    return ["diff(g(s), s)", "diff((1+e^-s)^(-1), s)", "-e^-s/(1+e^-s)^2", "-g(s)*(1-g(s))"]
""",
        "wrong_sign",
    ),
    (
        "sigmoid_derivative",
        """\
def sigmoid_derivative():
    return ["diff(g(s), s)", "-1/(1+exp(-s))^2", "-g(s)^2"]
""",
        "chain_rule",
    ),
    (
        "sigmoid_derivative",
        """\
def sigmoid_derivative():
    return ["diff(g(s), s)", "e^(-s)/(1+e^(-s))^2", "1/(1+e^(-s)) * e^(-s)/(1+e^(-s))", "g(s)*(1+g(s))"]
""",
        "wrong_sign",
    ),
    (
        "cross_entropy",
        """\
import numpy as np


def cross_entropy(w, X, y):
    E = 0
    for i in range(len(y)):
        E += np.log(1 + np.exp(-y[i] * np.dot(w, X[i])))
    return E
""",
        "sum_not_mean",
    ),
    (
        "cross_entropy",
        """\
import numpy as np


def cross_entropy(w, X, y):
    h = sigmoid(X @ w)
    return -np.mean(y * np.log(h) + (1 - y) * np.log(1 - h))
""",
        "zero_one_formula",
    ),
    (
        "cross_entropy",
        """\
import numpy as np


def cross_entropy(w, X, y):
    losses = np.log1p(np.exp(-y * X.dot(w)))
    return losses.sum() / len(w)
""",
        "divided_by_d",
    ),
    (
        "error_derivative",
        """\
def error_derivative():
    return ["diff(ln(1 + e^(-y*w*x)), w)", "-y*e^(-y*w*x)/(1 + e^(-y*w*x))", "-y/(1+e^(y*w*x))", "-y*g(-y*w*x)"]
""",
        "input_left_out",
    ),
    (
        "error_derivative",
        """\
def error_derivative():
    return ["diff(ln(1 + e^(-y*w*x)), w)", "-y*x*e^(-y*w*x)/(1 + e^(-y*w*x))", "-y*x/(1+e^(y*w*x))", "-y*x*g(y*w*x)"]
""",
        "weight_sign",
    ),
    (
        "gradient",
        """\
def gradient(w, X, y):
    coef = y * sigmoid(-y * (X @ w))
    return coef @ X / len(y)
""",
        "wrong_sign",
    ),
    (
        "gradient",
        """\
import numpy as np


def gradient(w, X, y):
    h = sigmoid(np.dot(X, w))
    return np.dot(X.T, h - y) / len(y)
""",
        "zero_one_formula",
    ),
    (
        "gradient",
        """\
import numpy as np


def gradient(w, X, y):
    grad = np.zeros(len(w))
    for x, label in zip(X, y):
        grad = -label * x * sigmoid(-label * w.dot(x))
    return grad / len(X)
""",
        "last_point_only",
    ),
    (
        "descent_step",
        """\
import numpy as np


def descent_step(w, X, y, eta):
    g = gradient(w, X, y)
    v = -g / np.linalg.norm(g)
    return w + eta * v
""",
        "unit_step",
    ),
    (
        "gradient_descent",
        """\
import numpy as np


def gradient_descent(w, X, y, eta, tol, max_steps):
    for i in range(max_steps):
        g = gradient(w, X, y)
        if np.linalg.norm(g) < tol:
            break
        w = w - eta * g
    return w, i
""",
        "count_short_at_cap",
    ),
    (
        "gradient_descent",
        """\
import numpy as np


def gradient_descent(w, X, y, eta, tol, max_steps):
    steps = 0
    g = gradient(w, X, y)
    while np.linalg.norm(g) >= tol and steps < max_steps:
        w = w - eta * g
        steps += 1
    return w, steps
""",
        "stale_gradient",
    ),
    (
        "gradient_descent",
        """\
import numpy as np


def gradient_descent(w, X, y, eta, tol, max_steps):
    n = 0
    while n < max_steps:
        grad = gradient(w, X, y)
        if np.sum(grad**2) < tol:
            break
        w = descent_step(w, X, y, eta)
        n += 1
    return w, n
""",
        "squared_norm",
    ),
    (
        "hessian",
        """\
import numpy as np


def hessian(w, X):
    p = sigmoid(X @ w)
    D = np.diag(p * (1 - p))
    return X.T @ D @ X
""",
        "sum_not_mean",
    ),
    (
        "hessian",
        """\
import numpy as np


def hessian(w, X):
    H = np.zeros((len(w), len(w)))
    for x in X:
        p = sigmoid(w @ x)
        H += p * (1 - p) * (x @ x.T)
    return H / len(X)
""",
        "inner_product_in_every_entry",
    ),
    (
        "hessian",
        """\
def hessian(w, X):
    h = sigmoid(X.dot(w))
    A = X * (h * (1 - h))[:, None]
    return A.T.dot(A) / X.shape[0]
""",
        "curvature_twice",
    ),
    (
        "newton_step",
        """\
import numpy as np


def newton_step(w, X, y):
    Hinv = np.linalg.inv(hessian(w, X))
    return w + Hinv.dot(gradient(w, X, y))
""",
        "wrong_sign",
    ),
    (
        "newton_step",
        """\
def newton_step(w, X, y):
    H = hessian(w, X)
    return w - H**-1 @ gradient(w, X, y)
""",
        "entrywise_inverse",
    ),
    (
        "newton_step",
        """\
import numpy as np


def newton_step(w, X, y):
    step = np.linalg.solve(hessian(w, X), gradient(w, X, y))
    return -step
""",
        "change_only",
    ),
]
