"""How each entry of figures.json is worked out with the course's solutions."""

import math

import numpy as np

from solutions.ch1_sigmoid.classify import classify
from solutions.ch1_sigmoid.logit import logit
from solutions.ch1_sigmoid.predict_proba import predict_proba
from solutions.ch1_sigmoid.sigmoid import sigmoid
from solutions.ch2_likelihood.cross_entropy import cross_entropy
from solutions.ch2_likelihood.likelihood import likelihood
from solutions.ch2_likelihood.pointwise_error import pointwise_error
from solutions.ch3_gradient.gradient import gradient
from solutions.ch3_gradient.gradient_weights import gradient_weights
from solutions.ch4_descent.descent_step import descent_step
from solutions.ch4_descent.error_curve import error_curve
from solutions.ch4_descent.gradient_descent import gradient_descent
from solutions.ch4_descent.unit_descent import unit_descent
from solutions.ch5_least_squares.gaussian_log_likelihood import gaussian_log_likelihood
from solutions.ch5_least_squares.least_squares import least_squares
from solutions.ch5_least_squares.squared_error import squared_error
from solutions.ch6_labels.ascent_step import ascent_step
from solutions.ch6_labels.least_squares_boundary import least_squares_boundary
from solutions.ch6_labels.log_likelihood import log_likelihood
from solutions.ch6_labels.log_likelihood_gradient import log_likelihood_gradient
from solutions.ch7_newton.check_newton_cost import check_newton_cost
from solutions.ch7_newton.hessian import hessian
from solutions.ch7_newton.newton import newton
from solutions.ch7_newton.newton_intercept import newton_intercept
from solutions.ch8_practice.stable_cross_entropy import stable_cross_entropy


def with_ones(x):
    return np.column_stack([np.ones(len(x)), x])


PATIENTS = with_ones([-2, -1, 0, 1, 2]), np.array([-1, -1, 1, -1, 1])
THREE_POINTS = np.array([[1.0], [2.0], [3.0]]), np.array([1.0, 3.0, 2.0])
FOUR_LABELS = np.ones((4, 1)), np.array([1, 1, 1, 0])
ZERO = np.zeros(2)

# A figure's name -> the function that takes its inputs and returns what was published.
WORKINGS = {}


def works(*names):
    def register(working):
        WORKINGS.update(dict.fromkeys(names, working))
        return working

    return register


def only_true(options):
    """The one option that holds, counted from 1."""
    (position,) = np.flatnonzero(options)
    return position + 1


@works("ntu.sigmoid.table", "ntu.sigmoid.half", "cs.sigmoid.values")
def probabilities(s):
    return sigmoid(np.array(s))


@works("ntu.quiz.1")
def matching_cut():
    s = np.linspace(-2, 2, 40)
    labels = classify(np.ones(1), s[:, None])
    return only_true([all(labels == np.sign(s - cut)) for cut in (0.5, 0, -0.5)])


@works("ntu.likelihoods.table")
def likelihoods(h, y):
    return [likelihood(np.array(row), np.array(y)) for row in h]


@works("ntu.mean-nll.table")
def errors_of_predictions(h, y):
    return [cross_entropy(np.ones(1), logit(np.array(row))[:, None], np.array(y)) for row in h]


@works("ntu.likelihood.check-2")
def constant_prediction(h, y):
    return {
        "likelihood": likelihoods([h], y)[0],
        "loss": errors_of_predictions([h], y)[0],
        "terms": pointwise_error(y * logit(np.array(h))),
        "score": logit(h[0]),
    }


@works("ntu.margin-loss.table")
def errors_of_margins(margin):
    return pointwise_error(np.array(margin))


@works("ntu.margin-loss.check-4", "ntu.margin-loss.check-4-far")
def separable_pair(margin):
    return [cross_entropy(np.array([0, c]), with_ones([-1, 1]), np.array([-1, 1])) for c in margin]


@works("ntu.quiz.2")
def false_bound():
    m = np.array([-2000, -5, -0.1, 0.1, 5, 700])
    error = np.array([stable_cross_entropy(np.ones(1), [[each]], np.ones(1)) for each in m])
    claims = [error > 0, error < 1126, error[m > 0] < math.log(2), error[m < 0] >= math.log(2)]
    return only_true([not all(claim) for claim in claims])


@works("ntu.quiz.3")
def heaviest_point():
    (X, y), w = PATIENTS, optimum()["w"]
    heaviest, s = gradient_weights(w, X, y).argmax(), X @ w
    return only_true([order.argmin() == heaviest for order in (y * s, -y * s, s, -s)])


@works("ntu.quiz.4")
def first_step_multiple(options):
    step, mean = descent_step(ZERO, *PATIENTS, 0.1), signed_inputs()["mean_yx"]
    return only_true([np.allclose(step, multiple * mean) for multiple in options])


@works("ntu.signed-inputs.table")
def signed_inputs():
    # At zero, each point's gradient is half of its -y*x.
    X, y = PATIENTS
    rows = [2 * gradient(ZERO, X[[n]], y[[n]]) for n in range(len(y))]
    return {"rows": rows, "total": sum(rows), "mean_yx": -2 * gradient(ZERO, X, y)}


@works("ntu.point.check-1")
def one_point(w, x, y):
    w, X, y = np.array(w), np.array([x]), np.array([y])
    (h,), (weight,) = predict_proba(w, X), gradient_weights(w, X, y)
    loss, vector = cross_entropy(w, X, y), gradient(w, X, y)
    return {"score": logit(h), "h": h, "loss": loss, "weight": weight, "vector": vector}


def descend(eta, steps):
    return gradient_descent(ZERO, *PATIENTS, eta, 0, steps)[0]


@works("ntu.step.0", "ntu.step.1", "ntu.step.check-3")
def one_step(eta, t):
    (X, y), w = PATIENTS, descend(eta, t)
    moved = descent_step(w, X, y, eta)
    return {
        "scores": X @ w,
        "margins": y * (X @ w),
        "weights": gradient_weights(w, X, y),
        "gradient_sum": len(y) * gradient(w, X, y),
        "gradient": gradient(w, X, y),
        "next_w": moved,
        "next_loss": cross_entropy(moved, X, y),
    }


@works("ntu.first-loss.table")
def error_after_one_step(eta):
    return [error_curve(ZERO, *PATIENTS, rate, 1)[1] for rate in eta]


@works("ntu.cycle.early", "ntu.cycle.rate-10", "ntu.cycle.rate-100", "ntu.cycle.rate-100-late")
@works("ntu.cycle.unit")
def path(eta, steps, unit=False):
    points = [unit_descent(ZERO, *PATIENTS, eta, t) if unit else descend(eta, t) for t in steps]
    return {
        "w": points,
        "loss": [cross_entropy(w, *PATIENTS) for w in points],
        "gradient_norm": [np.linalg.norm(gradient(w, *PATIENTS)) for w in points],
    }


@works("ntu.stop.table", "ntu.stop.large")
def steps_to_converge(eta, tol, cap):
    counts = [gradient_descent(ZERO, *PATIENTS, rate, tol, cap)[1] for rate in eta]
    return {"steps": [count if count < cap else math.inf for count in counts]}


@works("ntu.stop.unit")
def unit_steps_to_converge(eta, tol, cap, unit):
    met = (t for t in range(cap) if path(*eta, [t], unit)["gradient_norm"][0] < tol)
    return {"steps": [next(met, math.inf)]}


@works("ntu.optimum.weights", "ntu.optimum.table", "ntu.optimum.summary", "ntu.optimum.likelihood")
def optimum():
    X, y = PATIENTS
    w, _ = newton(ZERO, X, y, 1e-12, 50)
    h, wrong = predict_proba(w, X), classify(w, X) != y
    return {
        "w": w,
        "loss": cross_entropy(w, X, y),
        "h": h,
        "weights": gradient_weights(w, X, y),
        "boundary": -w[0] / w[1],
        "percent": 100 * h[[0, -1]],
        "wrong": np.flatnonzero(wrong) + 1,
        "error_rate": wrong.mean(),
        "start": likelihood(predict_proba(ZERO, X), y),
        "end": likelihood(h, y),
    }


def gaussian_moment(power, sigma, reach):
    """Integrate r^power times our density over `reach` sigmas each way."""
    r = np.linspace(-reach * sigma, reach * sigma, 201)
    logs = [gaussian_log_likelihood(np.zeros(1), np.ones((1, 1)), y, sigma) for y in r[:, None]]
    return np.trapezoid(r**power * np.exp(logs), r)


@works("cs.coverage.three-sigma")
def coverage(k):
    return 100 * gaussian_moment(0, 2, k)


@works("cs.variance.scaled")
def variance_ratio(factor):
    return gaussian_moment(2, 2 * factor, 8) / gaussian_moment(2, 2, 8)


@works("cs.gauss.sigma-1", "cs.gauss.sigma-2", "cs.gauss.best", "cs.gauss.check-2")
def two_slopes(theta, sigma):
    (X, y), slopes = THREE_POINTS, np.array(theta)[:, None]
    best = least_squares(X, y)
    loglik = np.array([gaussian_log_likelihood(w, X, y, sigma) for w in slopes])
    constant, at_one = (gaussian_log_likelihood(best, X, X @ best, scale) for scale in (sigma, 1))
    return {
        "residuals": [y - X @ w for w in slopes],
        "J": [squared_error(w, X, y) for w in slopes],
        "constant": constant,
        "per_point": constant / len(y),
        "shift": (constant - at_one) / len(y),
        "penalty": constant - loglik,
        "loglik": loglik,
        "gap": np.ptp(loglik),
        "better": theta[loglik.argmax()],
        "best": best[0],
        "best_fraction": best[0],
        "best_J": squared_error(best, X, y),
    }


@works("cs.line.clean", "cs.line.outlier")
def line_through_labels(x, y, at=()):
    x, y = np.array(x), np.array(y)
    w, boundary = least_squares(with_ones(x), y), least_squares_boundary(x, y)
    sxx = len(x) * x.var()
    return {
        "means": [x.mean(), y.mean()],
        "sxx": sxx,
        "sxy": w[1] * sxx,
        "intercept": w[0],
        "slope": w[1],
        "boundary": boundary,
        "mistakes": sum((x > boundary) != y),
        "predictions": with_ones(at) @ w,
    }


@works("cs.ascent.positive", "cs.ascent.negative", "cs.ascent.far-point", "cs.ascent.check-3")
def ascent(theta, x, y, alpha=0):
    w, x = np.array(theta), np.array(x)
    point, moved = (x[None], np.array([y])), ascent_step(w, x, y, alpha)
    return {
        "z": w @ x,
        "h": sigmoid(w @ x),
        "loglik": log_likelihood(w, *point),
        "error": y - sigmoid(w @ x),
        "gradient": log_likelihood_gradient(w, *point),
        "theta": moved,
        "new_z": moved @ x,
        "new_h": sigmoid(moved @ x),
    }


@works("cs.intercept.best", "cs.intercept.newton", "cs.intercept.newton-error")
@works("cs.intercept.newton-d1", "cs.intercept.newton-d1-late", "cs.intercept.newton-d2")
def newton_on_the_intercept(steps):
    X, y = FOUR_LABELS
    theta, best = np.array([newton_intercept(3, 4, t) for t in steps]), newton_intercept(3, 4, 20)
    return {
        "theta": theta,
        "first_two": theta[1:3],
        "g": sigmoid(theta),
        "d1": [log_likelihood_gradient(w, X, y).item() for w in theta[:, None]],
        "d2": [-len(y) * hessian(w, X).item() for w in theta[:, None]],
        "error": abs(theta - math.log(3)),
        "best": best,
        "best_g": sigmoid(best),
    }


@works("cs.intercept.ascent", "cs.intercept.ascent-error")
def ascent_on_the_intercept(steps, alpha):
    iterates = [np.zeros(1)]
    for _ in range(max(steps)):
        iterates.append(iterates[-1] + alpha * log_likelihood_gradient(iterates[-1], *FOUR_LABELS))
    theta = np.hstack(iterates)[steps]
    return {"theta": theta, "error": abs(theta - math.log(3))}


@works("cs.cost.check-5")
def step_costs(n, d):
    n, d, ratio = float(n), float(d), check_newton_cost()
    counts = {"sgd": d, "build": n * d**2, "solve": d**3, "storage": d**2}
    return counts | {"newton": ratio * d, "ratio": ratio}
