# %% [markdown]
r"""
# 04 · Gradient descent: writing `fit` yourself

**What happens inside `fit`? Can a dozen lines of NumPy find the same weights?**

Lesson 03 gave us a cost to minimise, and the news that no formula gives its minimum. So we walk
downhill. In this lesson the chain rule tells us which way that is, and the answer is far simpler
than we have any right to expect.

By the end you will be able to:

- derive the gradient of the cross-entropy, and check it numerically;
- take a step of gradient descent by hand;
- train logistic regression from scratch, and match scikit-learn to four decimals;
- diagnose a bad learning rate, unscaled features or a silent bug from the cost.

*About 45 minutes, and 5 more for "Going further". You need lesson 03 and the chain rule.*
"""

# %%
from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from scipy.special import expit
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.metrics import log_loss

from helpers import GREY, INK, PURPLE, explore, load, scatter_classes, set_style, show

set_style()

# %% [markdown] slide="A column of ones makes the intercept a weight"
r"""
## 1. Which way is down?

We start with lesson 03's five students, who revised for $x$ extra hours and then passed or failed.

First, a trick that saves us from treating the intercept separately. Give every row an extra feature
$x_0$ that is always 1. Then $z = w_0 x_0 + w_1 x_1$, the intercept is a weight like any other, and
all the scores at once are the matrix product $X\mathbf{w}$. In this lesson $X$ always includes this
**column of ones**, and $\mathbf{w}$ includes $w_0$.
"""

# %% [markdown] only="slide"
r"""
With $x_0 = 1$ in every row, $z = w_0 x_0 + w_1 x_1$, and all the scores are $X\mathbf{w}$. For
lesson 03's five students:
"""

# %% put="all"
def with_ones(features: np.ndarray) -> np.ndarray:
    return np.column_stack([np.ones(len(features)), features])


X5, y5 = with_ones(np.array([-2, -1, 0, 1, 2])), np.array([0, 0, 1, 0, 1])
print(X5.T)  # transposed, to save space

# %% [markdown]
r"""
The cost is the cross-entropy. We write each row's loss as $\log(1 + e^z) - yz$, which is lesson
03's formula rearranged so that huge scores cannot break it (the algebra is under "Going further"
there). `np.logaddexp(0, z)` is $\log(1 + e^z)$.
"""

# %%
def cost(w: np.ndarray, X: np.ndarray, y: np.ndarray) -> float:
    z = X @ w
    return np.mean(np.logaddexp(0, z) - y * z)


trial = np.array([0.3, -0.8])  # any weights will do for a check
print(f"ours {cost(trial, X5, y5):.4f}   log_loss {log_loss(y5, expit(X5 @ trial)):.4f}")

# %% [markdown]
r"""
Hold the intercept at 0 for a moment, so that the cost is a curve over $w_1$ alone. Wherever we
stand, the derivative tells us how the ground tilts. If it is negative, downhill is to the right. If
it is positive, downhill is to the left. Either way, we should move *against* it.
"""

# %% slide="Step against the derivative" figure="downhill" fold=true
# Drawing code: descent along one weight, from either side
def height(w1: float) -> float:
    return cost(np.array([0, w1]), X5, y5)


fig, ax = plt.subplots(figsize=(8, 3.7))
span = np.linspace(-1.8, 5.5, 100)
ax.plot(span, [height(w1) for w1 in span], color=GREY)
for here in [-1.3, 5.0]:
    for _ in range(5):
        there = here - 1.3 * (height(here + 1e-5) - height(here - 1e-5)) / 2e-5
        ax.plot(here, height(here), "o", color=INK)
        ax.annotate("", (there, height(here)), (here, height(here)), arrowprops={
            "arrowstyle": "-|>", "color": INK, "shrinkA": 0, "shrinkB": 0})
        ax.plot([there, there], [height(here), height(there)], ":", color=INK, linewidth=1)
        here = there
ax.text(-1.1, 1.65, "derivative negative:\nincrease w₁", style="italic")
ax.text(5, 1.25, "derivative positive:\ndecrease w₁", style="italic", ha="right")
ax.set(title="Steep ground gives long steps, and gentle ground short ones", xlabel="Weight w₁",
       ylabel="Cost J", ylim=(0.4, 2))
show(fig, "Steps from both sides of a valley head for the bottom. They are long on the steep left "
          "side, shrink near the bottom, and are short on the gentle right side.")

# %% [markdown] slide="Gradient descent is one rule, repeated" put="all"
r"""
With several weights, each has its own **partial derivative** $\partial J / \partial w_j$: how fast
the cost changes when that weight moves and the others stay still. The list of them all is the
**gradient**, $\nabla J$. It points straight uphill, so **gradient descent** repeats

$$\mathbf{w} \;\leftarrow\; \mathbf{w} - \eta \, \nabla J$$

The **learning rate** $\eta$ (eta) is a positive number that we choose. It scales every step.
"""

# %% [markdown] slide="A weight reaches the loss through three links"
r"""
## 2. The gradient, link by link

All that we lack is $\nabla J$. Take one row and one weight $w_j$. The weight does not touch the
loss directly. It changes the score, which changes the probability, which changes the loss.
"""

# %% figure="chain" fold=true
# Drawing code: the chain from a weight to the loss
fig, ax = plt.subplots(figsize=(8, 2.5))
boxes = [("$w_j$", "weight"), ("$z$", "score"), ("$p$", "probability"), (r"$\ell$", "loss")]
links = [("weighted sum", r"$\dfrac{\partial z}{\partial w_j}$"),
         ("sigmoid", r"$\dfrac{dp}{dz}$"), ("cross-entropy", r"$\dfrac{d\ell}{dp}$")]
for place, (symbol, name) in enumerate(boxes):
    ax.plot(place, 0, "o", markersize=46, color="#E8EDF1", markeredgecolor=INK)
    ax.text(place, 0, symbol, ha="center", va="center", size=20)
    ax.text(place, 0.62, name, ha="center", weight="bold")
for place, (name, derivative) in enumerate(links):
    ax.annotate("", (place + 0.82, 0), (place + 0.18, 0),
                arrowprops={"arrowstyle": "-|>", "color": INK, "linewidth": 1.5})
    ax.text(place + 0.5, 0.12, name, ha="center", style="italic")
    ax.text(place + 0.5, -0.55, derivative, ha="center", va="center", size=16)
ax.set(title="Each link has a derivative, and the chain rule multiplies them",
       xlim=(-0.3, 3.3), ylim=(-1.05, 0.95))
ax.axis("off")
show(fig, "A chain runs from a weight to the score, from the score to the probability, and from "
          "the probability to the loss. Each of the three links is labelled with its derivative.")

# %% [markdown] put="math"
r"""
$$\frac{\partial \ell}{\partial w_j}
  = \frac{d\ell}{dp} \cdot \frac{dp}{dz} \cdot \frac{\partial z}{\partial w_j}$$

We take the links one at a time, starting at the loss.
"""

# %% [markdown] slide="Link 1: from the probability to the loss" put="math"
r"""
**Link 1: the loss.** The derivative of $\log p$ is $1/p$. That of $\log(1 - p)$ is $-1/(1 - p)$,
with a minus sign from the inner $1 - p$.

$$
\begin{aligned}
\ell &= -y \log p - (1 - y) \log(1 - p) && \text{the loss of one row} \\[4pt]
\frac{d\ell}{dp} &= -\frac{y}{p} + \frac{1 - y}{1 - p} && \text{differentiate each term} \\[4pt]
&= \frac{-y (1 - p) + (1 - y) \, p}{p (1 - p)} && \text{a common denominator} \\[4pt]
&= \frac{p - y}{p (1 - p)} && {+yp} \text{ and } {-yp} \text{ cancel}
\end{aligned}
$$
"""

# %% [markdown] slide="Link 2: the sigmoid's derivative is p(1 − p)" put="math"
r"""
**Link 2: the sigmoid.** Write it as a power, $p = (1 + e^{-z})^{-1}$.

$$
\begin{aligned}
\frac{dp}{dz} &= -(1 + e^{-z})^{-2} \cdot (-e^{-z})
  && \text{the chain rule on } (1 + e^{-z})^{-1} \\[4pt]
&= \frac{e^{-z}}{(1 + e^{-z})^2} && \text{the minus signs cancel} \\[4pt]
&= \frac{1}{1 + e^{-z}} \cdot \frac{e^{-z}}{1 + e^{-z}} && \text{split the fraction} \\[4pt]
&= p \, (1 - p) && \text{the second factor is } 1 - p
\end{aligned}
$$

(We met that second factor in lesson 01.) The result fits the shape of the S. It is largest,
$\frac14$, at $p = \frac12$, where the curve is steepest, and it fades to 0 at both flat ends.
"""

# %% [markdown] slide="Link 3, and a cancellation" put="math"
r"""
**Link 3: the score.** Only one term of the sum contains $w_j$:

$$z = w_0 x_0 + w_1 x_1 + \dots + w_n x_n \quad\Longrightarrow\quad
  \frac{\partial z}{\partial w_j} = x_j$$

Now multiply the three.

$$
\begin{aligned}
\frac{\partial \ell}{\partial w_j} &= \frac{p - y}{p (1 - p)} \cdot p (1 - p) \cdot x_j
  && \text{links 1, 2 and 3} \\[4pt]
&= (p - y) \, x_j && p(1 - p) \text{ cancels}
\end{aligned}
$$
"""

# %% [markdown] put="all"
r"""
No logarithm is left, and no exponential. Just
**(prediction − truth) × feature**.
"""

# %% [markdown]
r"""
Try it on a student who passed ($y = 1$) but was given $p = 0.2$. The error $p - y$ is $-0.8$. If
her $x_j$ is positive, the derivative is negative, so descent raises $w_j$, and with it her score.
Had she been given 0.99, she would hardly pull at all. A row pulls in proportion to its error.

The cancellation is also the secret of lesson 03. With squared error, link 1 would be $2(p - y)$,
with nothing to cancel the sigmoid's $p(1 - p)$. That factor is nearly 0 whenever the model is
confident, *even when it is wrong*: hence the plateaus.
"""

# %% [markdown] slide="All rows and all weights in one line" put="math"
r"""
### All the rows at once

The cost is the mean of the losses, so its derivative is the mean of theirs. With $x_{ij}$ for
feature $j$ of row $i$,

$$\frac{\partial J}{\partial w_j} = \frac{1}{m} \sum_{i=1}^{m} (p_i - y_i) \, x_{ij}$$

That sum is the dot product of column $j$ of $X$ with the vector of errors. The columns of $X$ are
the rows of its transpose $X^\top$, so one matrix product does every weight:

$$\boxed{\nabla J = \frac{1}{m} X^\top (\mathbf{p} - \mathbf{y})}
  \qquad\text{where } \mathbf{p} = \sigma(X \mathbf{w})$$

If this looks familiar, it should. Linear regression, with half the mean squared error as its cost,
has the very same gradient. Only the prediction differs: $X\mathbf{w}$ there, and
$\sigma(X\mathbf{w})$ here.
"""

# %% put="code"
def gradient(w: np.ndarray, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return X.T @ (expit(X @ w) - y) / len(y)

# %% [markdown] only="slide"
r"""
As in linear regression, but with $\sigma(X\mathbf{w})$ as the prediction.
"""

# %% [markdown] slide="One step by hand, from w = (0, 0) at rate 0.5"
r"""
### One step by hand

Start the five students at $\mathbf{w} = (0, 0)$. Every score is 0, so every $p$ is 0.5.
"""

# %%
errors = 0.5 - y5  # p - y
pulls = errors * X5[:, 1]  # (p - y) x

# %% [markdown] put="all"
r"""
| $x$ | $-2$ | $-1$ | $0$ | $1$ | $2$ | mean |
|---|--:|--:|--:|--:|--:|--:|
| $y$ | $0$ | $0$ | $1$ | $0$ | $1$ | |
| $p - y$ | «" | ".join(f"${v:g}$" for v in errors)» | $«errors.mean():g»$ |
| $(p - y) \, x$ | «" | ".join(f"${v + 0:g}$" for v in pulls)» | $«pulls.mean():g»$ |
"""

# %% [markdown] put="math"
r"""
The two means are the gradient. (For $w_0$ the feature is 1, so we average the errors themselves.)
With $\eta = 0.5$,

$$\mathbf{w} \leftarrow (0, 0) - 0.5 \times
  («errors.mean():g», «pulls.mean():g»)
  = («-0.5 * errors.mean():g», «-0.5 * pulls.mean():g»)$$
"""

# %% put="output"
before = np.zeros(2)
after = before - 0.5 * gradient(before, X5, y5)
print(f"new weights {after}, cost {cost(before, X5, y5):.3f} -> {cost(after, X5, y5):.3f}")

# %% claim=true
assert after[0] < 0 < after[1] and cost(after, X5, y5) < cost(before, X5, y5)

# %% [markdown]
r"""
Both moves make sense. Fewer than half passed, so the intercept goes down. Those who passed tended
to revise more, so the slope goes up. And the cost has fallen.
"""

# %% [markdown] slide="Never trust a gradient that you have not checked" put="math"
r"""
### Check it

A wrong gradient rarely crashes. It just trains a worse model. So test it against the method of
lesson 03's walker, called **finite differences**: nudge one weight by a tiny $h$ each way, and
divide the rise by the run.

$$\frac{\partial J}{\partial w_j} \approx \frac{J(w_j + h) - J(w_j - h)}{2h}$$
"""

# %%
def finite_differences(f: Callable, w: np.ndarray, h: float = 1e-5) -> np.ndarray:
    return np.array([f(w + step) - f(w - step) for step in h * np.eye(len(w))]) / (2 * h)

# %% put="all"
nudged = finite_differences(lambda w: cost(w, X5, y5), trial)
print("calculus:", gradient(trial, X5, y5).round(6))
print("nudging: ", nudged.round(6))

# %% claim=true
assert np.allclose(gradient(trial, X5, y5), nudged, rtol=0, atol=1e-8)

# %% [markdown]
r"""
They agree. Check at lopsided weights like these, since at zero some bugs happen to vanish. Why not
nudge all the time? Because it takes two passes through the data *for each weight*, where the
formula gives all the weights together.
"""

# %% [markdown] slide="The whole algorithm is a loop"
r"""
## 3. The loop

Now repeat the step, and keep every position so that we can look back along the path. For data we
return to lesson 01's twenty applicants, with their GRE results standardised (section 5 shows why).
"""

# %%
applicants = load("admissions")
gre, y = applicants["gre"].to_numpy(), applicants["admitted"].to_numpy()
gre_scaled = (gre - gre.mean()) / gre.std()
X = with_ones(gre_scaled)

# %% put="code"
w = np.zeros(2)
unpenalised = [w]
for _ in range(10_000):
    w = w - 0.5 * gradient(w, X, y)
    unpenalised.append(w)

# %% [markdown] put="all"
r"""
**Predict.** These are the twenty applicants, whose classes do not overlap. After 10,000 steps, has
the slope $w_1$ settled?
"""

# %% put="output"
for step in [10, 100, 1000, 10_000]:
    w = unpenalised[step]
    print(f"step {step:6,}:  slope {w[1]:5.2f}   cost {cost(w, X, y):.4f}")

# %% claim=true
assert np.all(np.diff(np.array(unpenalised)[:, 1]) > 0)

# %% [markdown]
r"""
It has not, and it never will. The loop is doing its job, but on separable data the valley has no
bottom, so the answer depends on when we lose patience.
"""

# %% [markdown] slide="A penalty gives the valley a bottom" put="math"
r"""
### The penalty, at last

Since lesson 01 we have known that scikit-learn charges for large weights. Here is the charge. It is
called the **ridge** (or L2) **penalty**, and cost plus penalty is the **objective**, the thing that
is actually minimised:

$$J_\text{ridge} = J + \frac{1}{2 C m} \sum_{j=1}^{n} w_j^2$$

A smaller $C$ means a stronger penalty, and the default is $C = 1$. The $m$ is there because
scikit-learn weighs $\frac12 \sum w_j^2$ against $C$ times the *sum* of the losses; dividing both by
$Cm$ gives our form, with the same minimum. The 2 is there to cancel, since the derivative of
$w_j^2$ is $2 w_j$:

$$\frac{\partial J_\text{ridge}}{\partial w_j} = \frac{\partial J}{\partial w_j} + \frac{w_j}{C m}
  \qquad\text{for } j \ge 1$$

So each step also pulls every weight a little towards zero, and the larger the weight, the harder
the pull. Every weight but one: the sum starts at $j = 1$, because **the intercept is not
penalised**. It does not make the curve steeper, but only slides it. Pulling it to zero would push
the average applicant's probability towards 0.5, even if only one in a hundred were admitted.
"""

# %% [markdown] only="slide"
r"""
- Cost plus **ridge penalty** is the **objective**. A smaller $C$ is a stronger penalty.
- The sum starts at $j = 1$: **the intercept is not penalised**.
"""

# %%
def objective(w: np.ndarray, X: np.ndarray, y: np.ndarray, C: float = 1) -> float:
    return cost(w, X, y) + np.sum(w[1:] ** 2) / (2 * C * len(y))

# %% [markdown]
r"""
Here, then, is the whole of logistic regression, with every part in plain sight.
"""

# %% slide="Logistic regression from scratch" put="code"
def descend(X: np.ndarray, y: np.ndarray, rate: float, steps: int,
            C: float = 1, start: np.ndarray | None = None) -> np.ndarray:
    m = len(y)
    w = np.zeros(X.shape[1]) if start is None else start
    path = [w]
    for _ in range(steps):
        p = expit(X @ w)              # predict
        grad = X.T @ (p - y) / m      # (prediction - truth) × feature
        grad[1:] += w[1:] / (C * m)   # the penalty spares the intercept
        w = w - rate * grad           # step downhill
        path.append(w)
    return np.array(path)             # the last row is the answer

# %% slide="Our loop and scikit-learn find the same weights" put="all"
path = descend(X, y, rate=0.5, steps=2000)
print(f"our loop:                {path[-1, 0]:.4f}  {path[-1, 1]:.4f}")
for tol in [1e-4, 1e-8]:  # 1e-4 is the default
    model = LogisticRegression(tol=tol).fit(X[:, 1:], y)
    w0, w1 = model.intercept_[0], model.coef_[0, 0]
    print(f"scikit-learn, tol {tol:.0e}: {w0:.4f}  {w1:.4f}")

# %% claim=true
assert np.allclose(path[-1], [model.intercept_[0], model.coef_[0, 0]], rtol=0, atol=1e-6)
assert LogisticRegression().tol == 1e-4 and model.solver == "lbfgs" and model.n_iter_[0] < 20
assert 1e-4 < abs(LogisticRegression().fit(X[:, 1:], y).coef_[0, 0] - path[-1, 1]) < 1e-3

# %% [markdown] only="slide"
r"""
By default scikit-learn stops a little early. Its solver is L-BFGS, not our loop.
The objective is convex, so both reach the same bottom.
"""

# %% [markdown]
r"""
(scikit-learn adds its own intercept, so we hand it `X[:, 1:]`, without the ones.)

With its default settings it differs from us in the fourth decimal, and it is scikit-learn that is
off: it stops as soon as the gradient is smaller than a tolerance, `tol`. Tighten that, and all four
decimals agree.

It does not run our loop, though. Its default solver, **L-BFGS**, uses the same gradient, but also
estimates how the surface curves and picks its own step lengths, so it needs only a handful of
steps. The objective is convex, so the two routes end at the same place.
"""

# %% slide="Always plot the thing that you are minimising" figure="training_curve" fold=true
# Drawing code: the objective, its two parts, and the slope, step by step
objectives = np.array([objective(w, X, y) for w in path[:151]])
costs = np.array([cost(w, X, y) for w in path[:151]])
fig, (falling, growing) = plt.subplots(1, 2, figsize=(8, 3.7))
falling.plot(objectives, color=INK)
falling.plot(costs, color=GREY, linestyle=":")
falling.fill_between(range(151), costs, objectives, color=GREY, alpha=0.15, linewidth=0)
falling.text(150, objectives[-1] + 0.02, f"objective: {objective(path[-1], X, y):.4f}", ha="right")
falling.text(150, (objectives[-1] + costs[-1]) / 2, "penalty", ha="right", va="center",
             style="italic")
falling.text(150, costs[-1] - 0.055, f"cost alone: {cost(path[-1], X, y):.4f}", ha="right")
falling.set(title="The objective levels off", xlabel="Step", ylabel="Objective", ylim=(0, 0.72))
growing.plot(np.array(unpenalised)[:151, 1], "--", color=PURPLE, label="no penalty")
growing.plot(path[:151, 1], color=INK, label="C = 1")
growing.set(title="The penalty stops the slope", xlabel="Step", ylabel="Slope w₁")
growing.legend(loc="lower right")
show(fig, "The objective falls quickly and is level after about fifty steps. With the penalty the "
          "slope levels off too; without it the slope keeps growing.")

# %% claim=true
assert np.all(np.diff(objectives) < 0) and objectives[50] - objective(path[-1], X, y) < 1e-3

# %% [markdown]
r"""
The left-hand plot is a **training curve**, and this is a healthy one: it falls at every step, and
then levels off. We say that descent has **converged**. It ends at «objective(path[-1], X, y):.4f»,
of which «cost(path[-1], X, y):.4f» is cost and the rest penalty. Plot the objective and not just
the cost, because a good step may accept a little more cost in return for less penalty.
"""

# %% [markdown] slide="Predict: why not take bigger steps?"
r"""
## 4. The learning rate
"""

# %% [markdown] put="all"
r"""
**Predict.** A rate of 0.5 took about fifty steps. The objective is convex, and every step starts
out downhill. What will a rate of 20 do?

<details><summary>Show the answer</summary>

It never settles. The gradient describes the ground only *where you stand*. A long step crosses the
valley and lands high on the other side.

</details>
"""

# %% [markdown] slide="The rate decides whether the walker arrives"
r"""
The explorer shows the objective as a contour map (darker is higher), with a star at the minimum.
We start from $(-3, 0)$, so that both weights have somewhere to go.

**Try:** press Play at a rate of 0.5. Then play it again at 0.05, 5, 10 and 20.
"""

# %% figure="descent" fold=true
# Explorer: descent, step by step, at several learning rates
shades = LinearSegmentedColormap.from_list("height", ["#FFFFFF", "#8FA3B3"])


def plot_map(ax: plt.Axes, X: np.ndarray, w0: np.ndarray, w1: np.ndarray, levels: list) -> None:
    z = np.stack([w0, w1], axis=-1) @ X.T
    heights = np.mean(np.logaddexp(0, z) - y * z, axis=-1) + w1**2 / (2 * len(y))
    ax.contourf(w0, w1, heights, levels, cmap=shades, extend="both")
    ax.contour(w0, w1, heights, levels, colors=GREY, linewidths=0.6)
    ax.set(xlabel="Intercept w₀", ylabel="Slope w₁")


fig, panels = plt.subplot_mosaic("ab;ac", figsize=(8, 3.9), width_ratios=[1, 1])
ground, fit, progress = panels.values()
plot_map(ground, X, *np.meshgrid(np.linspace(-7, 7, 60), np.linspace(-2.5, 11.5, 60)),
         [0.3, 0.38, 0.55, 0.8, 1.2, 1.7, 2.3, 3, 4])
ground.set_aspect("equal")
ground.plot(*path[-1], "*", color=INK, markerfacecolor="white", markersize=15)
scatter_classes(fit, gre_scaled, y, y, ["rejected", "admitted"], size=35)
fit.set(xlabel="GRE result (standardised)", ylabel="p", xlim=(-1.8, 1.8), ylim=(-0.1, 1.1))
progress.axhline(objective(path[-1], X, y), color=GREY, linewidth=1, linestyle=":")
progress.set(xlabel="Step", ylabel="Objective", xlim=(0, 25), ylim=(0, 3.2))
(trail,) = ground.plot([], [], color=INK, linewidth=1.2, marker=".", markersize=5)
(walker,) = ground.plot([], [], "o", color=PURPLE, markersize=9)
(curve,) = fit.plot([], [], color=INK)
(history,) = progress.plot([], [], color=INK, linewidth=1.5)
results = np.linspace(-1.8, 1.8, 49)
walks = {rate: descend(X, y, rate, 25, start=np.array([-3.0, 0]))
         for rate in [0.05, 0.5, 2, 5, 10, 20]}
records = {rate: [objective(w, X, y) for w in walk] for rate, walk in walks.items()}


def replay(step: int = 25, learning_rate: float = 0.5) -> list[plt.Artist]:
    walk, record = walks[learning_rate][: step + 1], records[learning_rate][: step + 1]
    trail.set_data(*walk.T)
    walker.set_data(*walk[-1:].T)
    curve.set_data(results, expit(walk[-1, 0] + walk[-1, 1] * results))
    history.set_data(range(step + 1), record)
    title = ground.set_title(f"Step {step}: the objective is {record[-1]:.3f}")
    return [trail, walker, curve, history, title]


explore(fig, replay, "At a rate of 0.5 the path crosses the contours towards the minimum in "
        "shrinking steps, the sigmoid comes to fit the applicants, and the objective falls.",
        play=0.3, step=range(26), learning_rate=list(walks))

# %% claim=true
assert records[0.05][-1] > 0.9 and records[5][8] - objective(path[-1], X, y) < 1e-3
assert walks[10][1, 0] > 0 and np.allclose(walks[10][-1], path[-1], atol=0.001)
assert min(records[20]) < 0.3 < min(records[20][-6:])
assert np.any(np.diff(records[20][-6:]) > 0.1)

# %% [markdown]
r"""
**Notice:** each step leaves at right angles to its contour, and the steps shrink by themselves as
the ground flattens. At 0.05 the walker has barely set out. At 5 a few steps are enough, and at 10
it overshoots but recovers. At 20 it is thrown from wall to wall, and even when it lands near the
star it is shaken off again.

With more than two weights there is no map to look at. But there is always the training curve, so
learn its three shapes.
"""

# %% slide="The training curve tells you what to change" figure="three_rates" fold=true
# Drawing code: training curves at three rates, from a start at zero
fig, axes = plt.subplots(1, 3, figsize=(8, 3.2), sharey=True)
for ax, rate, verdict in zip(axes, [0.02, 2, 20], ["crawls", "converges", "bounces"], strict=True):
    ax.axhline(objective(path[-1], X, y), color=GREY, linewidth=1, linestyle=":")
    ax.plot([objective(w, X, y) for w in descend(X, y, rate, 25)], color=INK, linewidth=1.8)
    ax.set(title=f"Rate {rate} {verdict}", xlabel="Step", ylim=(0, 2.4))
axes[0].text(0, 0.1, "the minimum", style="italic", size=10)
axes[0].set_ylabel("Objective")
show(fig, "At rate 0.02 the objective falls very slowly. At rate 2 it reaches the minimum in a few "
          "steps. At rate 20 it jumps up and down, often above where it began.")

# %% [markdown] put="all"
r"""
If it is still falling, raise the rate or run for longer. If it ever rises, lower the rate.
"""

# %% [markdown]
r"""
There is no universally good value. Try rates a factor of three or ten apart, and keep a large one
whose curve falls smoothly.
"""

# %% [markdown] slide="On raw GRE results, no rate works"
r"""
## 5. Why we standardised

Let us run the same loop on the raw results, which are around 300. For comparison, the last line is
the lowest objective that these features allow. (It differs from our earlier one because, as in
lesson 01, the penalty depends on the units.)
"""

# %% put="output"
X_raw = with_ones(gre)
for rate in [2e-4, 1e-4, 1e-5]:
    last_two = descend(X_raw, y, rate, steps=2000)[-2:]
    low, high = sorted(objective(w, X_raw, y) for w in last_two)
    print(f"rate {rate:.5f}: the last two objectives are {low:.2f} and {high:.2f}")

raw = LogisticRegression(solver="newton-cholesky", tol=1e-10).fit(X_raw[:, 1:], y)
raw_best = np.append(raw.intercept_, raw.coef_)
print(f"the minimum: {objective(raw_best, X_raw, y):.2f}")

# %% [markdown] only="slide"
r"""
- After 2,000 steps, two rates are bouncing, and the third is still at $\log 2$.
- A change in $w_1$ is multiplied by about 300 on its way to the score; a change in $w_0$, by 1.
- All the results are near 300, so the two weights can almost cancel each other.
- One rate cannot serve every direction.
"""

# %% figure="raw_valley" slide="Standardising turns a ravine into a bowl" fold=true
# Drawing code: the objective for raw and for standardised results
fig, (ravine, bowl) = plt.subplots(1, 2, figsize=(8, 3.8))
levels = [0.3, 0.38, 0.55, 0.8, 1.2, 1.7, 2.3, 3, 4]
across, up = np.meshgrid(np.linspace(-30, 30, 121), np.linspace(-0.15, 1.1, 60))
ravine.set_facecolor(shades(1.0))
plot_map(ravine, X_raw, across - gre.mean() * up, up, [0.1, 0.8, 4])
ravine.set(title="Raw: a ravine", xlim=(-300, 40), xticks=[-300, -200, -100, 0])
plot_map(bowl, X, *np.meshgrid(np.linspace(-4, 4, 50), np.linspace(-1.5, 6, 50)), levels)
bowl.set_title("Standardised: a bowl")
for ax, walk, goal in [(ravine, descend(X_raw, y, 1e-5, 2000), raw_best), (bowl, path, path[-1])]:
    ax.plot(*goal, "*", color=INK, markerfacecolor="white", markersize=15)
    ax.plot(*walk.T, "-o", color=INK, markevery=[0], markersize=6)
ravine.annotate("all 2,000 steps\nat rate 0.00001", (0, 0), (-270, 0), va="center",
                arrowprops={"arrowstyle": "->", "color": INK, "shrinkB": 6})
ravine.annotate("minimum", raw_best, (14, 6), textcoords="offset points")
bowl.annotate("start", (0, 0), (8, -3), textcoords="offset points",
              bbox={"color": shades(0.1), "pad": 1})
show(fig, "With raw results the low ground is a long thin ravine, and descent has not visibly left "
          "its start. With standardised results it is a bowl, and descent reaches the bottom.")

# %% claim=true
assert all(objective(descend(X_raw, y, rate, 2000)[-1], X_raw, y) > np.log(2)
           for rate in [2e-4, 1e-4])
assert np.all(np.diff([objective(w, X_raw, y) for w in last_two]) < 0)
assert abs(last_two[-1, 0]) < 0.001 and abs(objective(last_two[-1], X_raw, y) - np.log(2)) < 0.001
assert np.abs(X_raw @ [-3, 0.01]).max() < 0.2
assert objective(descend(X_raw / [1, 300], y, 0.5, 2000, C=np.inf)[-1] / [1, 300], X_raw, y) > 0.5

# %% [markdown]
r"""
The two larger rates bounce, and end up worse than they began. The smallest is safe, but after
2,000 steps it is still at about $\log 2$: it has learnt next to nothing.

There are two causes. A change in $w_1$ is multiplied by about 300 on its way to the score, and a
change in $w_0$ only by 1. And because *every* result is near 300, the two can cancel: raising $w_1$
by 0.01 and lowering $w_0$ by 3 hardly changes any score. So the valley is the slanting ravine on
the map, with steep walls and an almost level floor.

The rate must be tiny, or we bounce off the walls. But the intercept has to travel along the floor
to $«raw_best[0]:.0f»$, and at that rate it has reached $«last_two[-1, 0]:.4f»$. One rate cannot
serve both. Standardising treats both causes: subtracting the mean removes the slant, and dividing
by the spread puts the two weights on one scale.

**Standardise your features before descent.** Better solvers suffer less, but when scikit-learn
gives you a `ConvergenceWarning`, unscaled features are the first thing to suspect.
"""

# %% [markdown] slide="Stochastic descent (SGD) steps after every row"
r"""
## 6. One row at a time

Our loop reads every row before it takes one step. With ten million rows, that is a lot of reading.
But the gradient is a *mean* over the rows, and a mean can be estimated from a sample, even a sample
of one.

**Stochastic gradient descent** (SGD) shuffles the rows, and steps after each one, using that row's
$(p - y)\,\mathbf{x}$ alone. "Stochastic" means random. One pass through all the rows is an
**epoch**.
"""

# %%
def descend_stochastic(X: np.ndarray, y: np.ndarray, rate: float, epochs: int,
                       rng: np.random.Generator, C: float = 1) -> np.ndarray:
    path = [np.zeros(X.shape[1])]
    for _ in range(epochs):
        for i in rng.permutation(len(y)):
            w = path[-1]
            grad = (expit(X[i] @ w) - y[i]) * X[i]  # one row, not the mean
            grad[1:] += w[1:] / (C * len(y))
            path.append(w - rate * grad)
    return np.array(path)

# %% figure="stochastic" fold=true
# Drawing code: full and stochastic descent, for the same amount of reading
noisy = descend_stochastic(X, y, 0.5, 5, np.random.default_rng(0))
fig, axes = plt.subplots(1, 2, figsize=(8, 3.9), sharey=True)
for ax, walk, name in zip(axes, [path[:6], noisy], ["Full", "Stochastic"], strict=True):
    plot_map(ax, X, *np.meshgrid(np.linspace(-1.6, 1.6, 40), np.linspace(-0.2, 3, 40)),
             [0.282, 0.3, 0.34, 0.4, 0.5, 0.65, 0.8])
    ax.plot(*walk.T, ".-", color=INK, linewidth=1, markersize=5)
    ax.plot(*path[-1], "*", color="white", markerfacecolor=PURPLE, markersize=17)
    ax.set_title(f"{name}: {len(walk) - 1} steps")
axes[1].set_ylabel("")
fig.suptitle("Five passes through the data, at rate 0.5")
show(fig, "In five passes, full descent takes five smooth steps and gets less than halfway. "
          "Stochastic descent takes a hundred ragged steps and wanders around the minimum.")

# %% claim=true
assert path[5, 1] < path[-1, 1] / 2
assert objective(noisy[-1], X, y) < objective(path[5], X, y)
assert np.any(np.diff([objective(w, X, y) for w in noisy[-20:]]) > 0)

# %% [markdown] only="slide"
r"""
Each step uses one row's $(p - y)\,\mathbf{x}$. It gets close quickly, and then jitters.
"""

# %% [markdown] slide="`SGDClassifier` is the same model, trained by SGD"
r"""
Any one step may go the wrong way, but on average they go downhill, and there are «len(y)» of them
for the price of one. The catch is that SGD never comes to rest, since each row keeps tugging its
own way. A smaller rate, or one that shrinks as training goes on, calms the jitter.

scikit-learn's version is `SGDClassifier`, which we shall use in
[lesson 06](06_thresholds_roc_pr.ipynb).
"""

# %% put="all"
sgd = SGDClassifier(loss="log_loss", alpha=1 / len(y),
                    learning_rate="constant", eta0=0.02,
                    max_iter=200, tol=None, random_state=0)
sgd.fit(X[:, 1:], y)
print(f"SGDClassifier: {sgd.intercept_[0]:.2f}  {sgd.coef_[0, 0]:.2f}")
print(f"our loop:      {path[-1, 0]:.2f}  {path[-1, 1]:.2f}")

# %% [markdown] put="all"
r"""
`loss="log_loss"` makes it logistic regression; its default loss gives a different model. `eta0` is
the rate $\eta$, `max_iter` counts epochs, and `alpha` is our $1 / (Cm)$.
"""

# %% claim=true
assert np.allclose(np.append(sgd.intercept_, sgd.coef_), path[-1], atol=0.03)
assert SGDClassifier().loss != "log_loss"

# %% [markdown] slide="Trap 1: labels in a column"
r"""
## 7. Two bugs that raise no error

**Labels in a column.** `applicants[["admitted"]]`, with double brackets, has shape $(m, 1)$ instead
of $(m,)$. It holds the same twenty labels. Does it give the same cost?
"""

# %% put="all"
y_column = applicants[["admitted"]].to_numpy()
w = path[-1]
for labels in [y, y_column]:
    print(f"y {labels.shape!s:7}  y * z {(labels * (X @ w)).shape!s:8}  "
          f"cost {cost(w, X, labels):.4f}")

# %% [markdown] put="all"
r"""
NumPy **broadcasts** a column against a flat array into an $m \times m$ table, pairing every label
with *everybody's* score. `np.mean` then hides the evidence. Flatten labels with `.ravel()`.
"""

# %% claim=true
assert cost(w, X, y_column) > 2 * cost(w, X, y) and cost(w, X, y_column.ravel()) == cost(w, X, y)

# %% [markdown] slide="Trap 2: labels that are not 0 and 1"
r"""
**Labels that are not 0 and 1.** Many files code their classes as 1 and 2. Let us train on those.
"""

# %% put="all"
miscoded = descend(X, y + 1, rate=0.5, steps=2000)
for step in [0, 10, 2000]:
    w = miscoded[step]
    print(f"step {step:4}:  cost {cost(w, X, y + 1):7.2f}   w₀ {w[0]:6.2f}")

# %% [markdown] put="all"
r"""
The cost falls beautifully, straight through zero. No $p$ can reach a label of 2, so the error never
vanishes and the intercept climbs for ever. **A negative cross-entropy always means a bug.**
"""

# %% [markdown]
r"""
Our formula used $y$ as a switch, which works only for 0 and 1. `LogisticRegression` recodes the
labels for you. In your own code, start with `assert y.ndim == 1 and set(y) <= {0, 1}`, and both
traps are shut.
"""

# %% claim=true
assert cost(miscoded[10], X, y + 1) < 0 and np.all(np.diff(miscoded[:, 0]) > 0)
assert np.allclose(LogisticRegression(tol=1e-8).fit(X[:, 1:], y + 1).coef_, model.coef_)

# %% [markdown] put="none"
r"""
## Going further

### How large a rate is too large?

Near its bottom, a smooth valley looks like a parabola. Let $d$ be our distance from the bottom, and
$c$ the **curvature**, or second derivative. Then

$$
\begin{aligned}
J &= J_\text{min} + \tfrac12 c \, d^2 && \text{a parabola of curvature } c \\
J' &= c \, d && \text{its derivative at distance } d \\
d &\leftarrow d - \eta \, c \, d = (1 - \eta c) \, d && \text{one step}
\end{aligned}
$$

Every step multiplies the distance by $1 - \eta c$. For a rate below $1/c$ we creep in from one
side. At $1/c$ we land on the bottom in one step. Above that we overshoot, but still get closer,
as long as the factor stays above $-1$:

$$1 - \eta c > -1 \quad\Longleftrightarrow\quad \eta < \frac{2}{c}$$

To find our curvature along $w_1$, differentiate $(p - y)\,x_1$ once more. By links 2 and 3 that
gives $p(1 - p)\,x_1^2$. Take the mean, and add $1/(Cm)$ for the penalty.
"""

# %%
p = expit(X @ path[-1])
curvature = np.mean(p * (1 - p) * X[:, 1] ** 2) + 1 / len(y)
print(f"predicted limit: {2 / curvature:.1f}")
for rate in [15, 16]:
    print(f"rate {rate} converges: {np.allclose(descend(X, y, rate, 1000)[-1], path[-1])}")

# %% claim=true
assert 15 < 2 / curvature < 16
assert np.allclose(descend(X, y, 15, 1000)[-1], path[-1])
assert not np.allclose(descend(X, y, 16, 1000)[-1], path[-1], atol=0.1)
assert 1e-5 < 2 / np.mean(gre**2 / 4) < 1e-4

# %% [markdown] put="none"
r"""
The prediction holds. (With several weights, the limit is set by the most sharply curved direction,
which here is very nearly that of $w_1$.) The $x_1^2$ also explains the ravine's steep walls. For
raw results at the start, where $p = \frac12$, the curvature is
about «round(np.mean(gre**2 / 4), -3):,.0f», so the rate must stay
below «2 / np.mean(gre**2 / 4):.5f».

Why not measure the curvature, and step by exactly $1/c$? That is Newton's method, and it is in
[lesson 09](09_coefficients_and_regularization.ipynb).
"""

# %% [markdown] slide="Recap"
r"""
## Recap
"""

# %% [markdown] put="all"
r"""
- Gradient descent repeats $\mathbf{w} \leftarrow \mathbf{w} - \eta \nabla J$.
- The sigmoid's $p(1 - p)$ cancels, leaving
  $\nabla J = \frac{1}{m} X^\top (\mathbf{p} - \mathbf{y})$. Check it by finite differences.
- The ridge penalty adds $w_j / (Cm)$ for every weight but the intercept.
- Too small a rate crawls, and too large a rate bounces. Standardise, and plot the objective.
- SGD steps after each row: cheap steps, and a noisy path.
"""

# %% [markdown]
r"""
## Quiz
"""

# %% [markdown] slide="Quiz: one step" put="all"
r"""
**1.** The only row has $x_1 = 2$ and $y = 1$. Both weights are 0, the rate is 0.1 and there is no
penalty. What is $w_1$ after one step?

- **A.** $-0.1$
- **B.** $0.025$
- **C.** $0.2$
- **D.** $0.1$

<details><summary>Show the answer</summary>

**D.** $p = 0.5$, so the derivative is $(0.5 - 1) \times 2 = -1$, and $w_1 = 0 - 0.1 \times (-1)$.

A adds the gradient, and so walks uphill. B keeps the factor $p(1 - p)$, which cancels. C uses the
score, 0, in place of the probability.

</details>
"""

# %% [markdown] slide="Quiz: who pulls hardest?" put="all"
r"""
**2.** Which of these four rows pulls hardest on $w_1$?

- **A.** $y = 1$, $p = 0.99$, $x_1 = 10$
- **B.** $y = 0$, $p = 0.9$, $x_1 = 2$
- **C.** $y = 1$, $p = 0.5$, $x_1 = 2$
- **D.** $y = 1$, $p = 0.01$, $x_1 = 0$

<details><summary>Show the answer</summary>

**B.** The pull is the size of $(p - y)\,x_1$, here $0.9 \times 2$.

A has the largest feature, but almost no error. C is where the sigmoid is steepest, but that factor
cancelled. D has the largest error, but with $x_1 = 0$ the weight $w_1$ cannot change its score.

</details>
"""

# %% [markdown] slide="Quiz: read the training curve" put="all"
r"""
**3.** Your gradient passes its check. Over the first steps of (full) descent the objective reads
0.69, 2.1, 0.8, 2.4, 0.9. What should you do?

- **A.** Lower the learning rate.
- **B.** Raise the learning rate.
- **C.** Start somewhere else, to escape a local minimum.
- **D.** Nothing: descent is always noisy.

<details><summary>Show the answer</summary>

**A.** With a correct gradient and a small enough rate, every step lowers the objective. These steps
overshoot.

B lengthens them further. C cannot be the cause, as the objective is convex. D is true of
*stochastic* descent only.

</details>
"""

# %% [markdown] slide="Quiz: a very strong penalty" put="all"
r"""
**4.** One row in five is positive. You train to convergence with a tiny $C$, so the penalty is
huge. What probability does the model give to a typical row?

- **A.** About 0
- **B.** About 0.5
- **C.** About 0.2
- **D.** Either 0 or 1

<details><summary>Show the answer</summary>

**C.** The slopes are crushed to nearly 0, but the intercept is free. It stops where its derivative,
the mean of $p - y$, is zero: at $p = 0.2$.

B is what you would get by penalising the intercept too. A confuses small weights with small
probabilities. D describes the opposite case, no penalty on separable data.

</details>
"""

# %% claim=true
assert np.isclose(descend(np.array([[1, 2]]), np.array([1]), 0.1, 1, C=np.inf)[-1, 1], 0.1)
assert np.argmax(np.abs((np.array([0.99, 0.9, 0.5, 0.01]) - [1, 0, 1, 1]) * [10, 2, 2, 0])) == 1
assert np.allclose(
    LogisticRegression(C=1e-5).fit(X5[:, 1:], [0, 0, 0, 0, 1]).predict_proba(X5[:, 1:])[:, 1],
    0.2, atol=0.01)

# %% [markdown] put="none"
r"""
**Practise:** [exercises for this lesson](exercises/04_gradient_descent.ipynb).

**Next:** we can train a classifier. Is it any good? On real data, that is a subtler question than
it sounds.
[05 · Diabetes: how good is a classifier?](05_diabetes_metrics.ipynb)
"""
