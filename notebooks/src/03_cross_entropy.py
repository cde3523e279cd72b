# %% [markdown]
r"""
# 03 · Cross-entropy: what makes one curve better than another

**Two models make exactly the same mistakes. Can one of them still be better?**

So far `fit` has chosen the weights for us. To choose, it needs one number that says how bad any
set of weights is. The obvious candidates turn out to be poor guides. The right one comes from a
simple question: how probable did the model find the things that actually happened?

By the end you will be able to:

- give two reasons not to train a sigmoid on squared error;
- derive the cross-entropy from the likelihood, and work it out by hand;
- say whether a cross-entropy of 0.4, or of 4, is any good;
- explain what convexity promises, and what it does not.

*About 45 minutes, and 10 more for "Going further". You need lessons 01 and 02, and logarithms.*
"""

# %%
from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.colors import LinearSegmentedColormap
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from helpers import BLUE, GREY, INK, ORANGE, PURPLE, explore, load, scatter_classes, set_style, show

set_style()

# %% [markdown] slide="Same mistakes, different confidence"
r"""
## 1. Counting mistakes is not enough

Five imaginary students sat a test. The feature $x$ is how many hours each revised *beyond* what
the teacher advised, so $-2$ means two hours too few. The label $y$ is 1 for a pass.

Here are two models of the form $p = \sigma(w_0 + w_1 x)$. Both have $w_0 = 0$. The *cautious* one
has slope $\log 2$, so each hour doubles the odds of passing. The *bold* one has slope $\log 9$.
"""

# %%
x = np.array([-2, -1, 0, 1, 2])
y = np.array([0, 0, 1, 0, 1])

cautious = expit(np.log(2) * x)
bold = expit(np.log(9) * x)
pd.DataFrame({"x": x, "y": y, "cautious p": cautious, "bold p": bold}).round(2)

# %% figure="two_models" fold=true
# Drawing code: the five students and the two models
hours = np.linspace(-2.6, 2.6, 53)


def plot_students(ax: plt.Axes) -> None:
    scatter_classes(ax, x, y, y, ["failed", "passed"], size=80)
    ax.set(xlabel="Extra revision x (hours)", ylabel="Probability of passing p", xticks=x,
           yticks=[0, 0.5, 1], xlim=(-2.6, 2.6), ylim=(-0.06, 1.06))


fig, ax = plt.subplots(figsize=(8, 3.6))
plot_students(ax)
ax.axhline(0.5, color=GREY, linewidth=1, linestyle=":")
ax.plot(hours, expit(np.log(2) * hours), color=INK, label="cautious")
ax.plot(hours, expit(np.log(9) * hours), "--", color=PURPLE, label="bold")
ax.text(-0.12, 1, "misclassified", ha="right", va="center", style="italic")
ax.text(1.12, 0, "misclassified", va="center", style="italic")
ax.set_title("Both models misclassify the same two of the five students")
ax.legend(loc="upper left")
show(fig, "A gentle and a steep sigmoid both cross 0.5 at x = 0. Both misclassify the student who "
          "passed at x = 0 and the student who failed at x = 1.")

# %% claim=true
assert np.array_equal(cautious > 0.5, bold > 0.5)
assert x[(cautious > 0.5) != y].tolist() == [0, 1]

# %% [markdown]
r"""
With the rule $p > 0.5$, both models predict a pass for the last two students only, and both are
wrong twice. A count of mistakes calls it a draw. Yet the student at $x = 1$ failed after the bold
model gave her a «bold[3]:.0%» chance, where the cautious one said «cautious[3]:.0%». That ought to
count for something.

The count has another weakness. Change the slope a little, and it does not move at all. So it cannot
tell us *which way* to change the weights. We want a measure that responds smoothly to $p$.
"""

# %% [markdown] slide="A loss judges one row; the cost judges the model" put="all"
r"""
- The **loss** $\ell$ says how bad the probability $p$ is for one row, given its label $y$.
- The **cost** $J$ is the mean loss over all $m$ rows.
- To **train** a model is to find the weights with the lowest cost.

So everything depends on one choice: which loss?
"""

# %% [markdown] slide="First try: squared error" put="math"
r"""
## 2. First try: squared error

Linear regression squares its errors, so let us do the same. The cost is then the mean squared
error, or MSE:

$$\ell = (p - y)^2 \qquad\qquad J = \frac{1}{m} \sum_{i=1}^{m} (p_i - y_i)^2$$
"""

# %%
def squared_error(y: np.ndarray, p: np.ndarray) -> float:
    return np.mean((p - y) ** 2)


print(f"cautious: {squared_error(y, cautious):.3f}   bold: {squared_error(y, bold):.3f}")

# %% claim=true
assert squared_error(y, cautious) < squared_error(y, bold)

# %% [markdown]
r"""
It breaks the tie, in favour of caution, and it is smooth. So far, so good.
"""

# %% [markdown] put="all"
r"""
**Predict.** A student passed. One model gave her a score of $z = -4$, and another $z = -8$. We
nudge each score up by 1. Which model's squared error falls more?

<details><summary>Show the answer</summary>

The one that was **less** wrong. From $-4$ the loss falls by
«expit(4) ** 2 - expit(3) ** 2:.3f»; from $-8$, by only «expit(8) ** 2 - expit(7) ** 2:.3f».

The worse the mistake, the smaller the reward for starting to mend it.

</details>
"""

# %% claim=true
assert expit(4) ** 2 - expit(3) ** 2 > 10 * (expit(8) ** 2 - expit(7) ** 2) > 0

# %% slide="Fault 1: flat where the model is confidently wrong" figure="squared_loss" fold=true
# Drawing code: the squared error of one row, against its score
z = np.linspace(-9, 9, 181)
fig, ax = plt.subplots(figsize=(8, 3.4))
ax.plot(z, (expit(z) - 1) ** 2, "--", color=PURPLE)
ax.plot([-8, -4], (expit([-8, -4]) - 1) ** 2, "o", color=PURPLE)
ax.text(-8.8, 0.85, "confidently wrong:\nflat, which is a problem", style="italic", va="top")
ax.text(8.8, 0.07, "confidently right:\nflat, which is fine", style="italic", ha="right")
ax.set(title="For a student who passed, squared error levels off at both ends", xlim=(-9, 9),
       xlabel="Score z", ylabel="Loss (σ(z) − 1)²", xticks=range(-8, 9, 4))
show(fig, "The squared error of a row with label 1 is flat near 1 for very negative scores, drops "
          "around a score of 0, and is flat near 0 for very positive scores.")

# %% [markdown]
r"""
**Fault 1: it is flat where the model is confidently wrong.** The sigmoid saturates, so far to the
left a change of score hardly changes $p$, and so hardly changes the loss.

To see why that matters, picture the cost as a landscape. Each pair of weights $(w_0, w_1)$ is a
place, and its cost is the height there. This is the **cost surface**. Here it is for lesson 01's
twenty applicants, with their GRE results standardised.
"""

# %%
applicants = load("admissions")
gre, admitted = applicants["gre"].to_numpy(), applicants["admitted"].to_numpy()
gre_scaled = (gre - gre.mean()) / gre.std()

# %% slide="Flat losses add up to plateaus in the cost" figure="plateaus" fold=true
# Drawing code: the squared-error surface of the GRE data, from the side and from above
grid0, grid1 = np.meshgrid(np.linspace(-24, 24, 97), np.linspace(-24, 24, 97))
chances = expit(grid0[..., None] + grid1[..., None] * gre_scaled)
heights = np.mean((chances - admitted) ** 2, axis=-1)
shades = LinearSegmentedColormap.from_list("height", ["#FFFFFF", "#8FA3B3"])

fig = plt.figure(figsize=(8, 4.1))
side, above = fig.add_subplot(121, projection="3d"), fig.add_subplot(122)
side.plot_surface(grid0, grid1, heights, rstride=3, cstride=3, cmap=shades, edgecolor=GREY,
                  linewidth=0.3)
side.view_init(26, 55)
side.set(title="The cost surface has plateaus", xlabel="Intercept w₀", ylabel="Slope w₁",
         xticks=[-20, 0, 20], yticks=[-20, 0, 20], zticks=[0, 0.5, 1])
side.text2D(-0.1, 0.8, "MSE", transform=side.transAxes)
levels = [0, 0.02, 0.2, 0.4, 0.48, 0.52, 0.6, 0.8, 0.98, 1]
above.contourf(grid0, grid1, heights, levels, cmap=shades)
above.contour(grid0, grid1, heights, levels[1:-1], colors=GREY, linewidths=0.7)
for left, up, words in [(0, -21, "all\nwrong"), (0, 20, "all\nright"), (-18, 0, "reject\nall"),
                        (18, 0, "admit\nall")]:
    above.text(left, up, words, ha="center", va="center", style="italic")
above.set(title="From above: darker is higher", xlabel="Intercept w₀", ylabel="Slope w₁")
show(fig, "The squared-error surface is a set of terraces: a high plateau where every applicant is "
          "misclassified, two at half height where all get one verdict, and a low plain.")

# %% claim=true
assert np.all(np.diff(heights, axis=0) < 0)  # a larger slope always helps: no local minimum
assert heights[0, 48] > 0.99 and heights[-1, 48] < 0.01
assert np.allclose(heights[48, [0, -1]], 0.5, atol=0.001)

# %% [markdown] only="slide"
r"""
Lesson 01's applicants: each pair of weights is a place, and its cost the height.
"""

# %% [markdown]
r"""
The right-hand panel is the same surface seen from above, with contours of equal cost. Its axes are
weights, where those of lesson 02's maps were features.

Training has no such map. It is like walking in fog: feel which way the ground tilts, take a step
downhill, and repeat. That is **gradient descent**, and [lesson 04](04_gradient_descent.ipynb) is
devoted to it. The steps are in proportion to the tilt, so on a plateau the walker barely moves.
And the highest plateau is where the model gets *every* applicant wrong.

On these data a patient walker does get down, since a larger $w_1$ is always at least a little
better. Other data are less kind.
"""

# %% [markdown] slide="Gradient descent: feel the tilt, step downhill"
r"""
### A valley that is not the lowest

A sixth student joins our five. He revised for ten extra hours, slept through the start of the
test, and failed. Let us send two walkers down the cost surface of these six, from different starts.
To feel the tilt, they nudge each weight a tiny amount each way, and see how much the cost changes.
"""

# %%
def walk_downhill(cost: Callable, start: list[float]) -> np.ndarray:
    path = [np.array(start)]
    for _ in range(500):
        w = path[-1]
        nudges = 1e-5 * np.eye(2)  # one row for each weight
        tilt = np.array([cost(w + h) - cost(w - h) for h in nudges]) / 2e-5  # rise over run
        path.append(w - 0.5 * tilt)  # a step downhill
    return np.array(path)

# %% [markdown] only="slide"
r"""
- Training is a walk in fog: feel the tilt, step downhill, repeat.
- Steps are in proportion to the tilt, so a plateau all but stops you.
- Now add a sixth student, who revised 10 extra hours and failed.
- Two walkers set off down the squared error from different starts. **Will they meet?**
"""

# %%
x6, y6 = np.append(x, 10), np.append(y, 0)


def mse_at(w: np.ndarray) -> float:
    return squared_error(y6, expit(w[0] + w[1] * x6))


mse_paths = [walk_downhill(mse_at, start) for start in ([0, 0], [0, 1])]
for path in mse_paths:
    print(f"from {path[0]} to {path[-1].round(3)}, where the MSE is {mse_at(path[-1]):.3f}")

# %% slide="Fault 2: where you end depends on where you start" figure="two_valleys" fold=true
# Drawing code: two walks on a map, and a cut through the surface
def plot_walks(ax: plt.Axes, loss: Callable, paths: list[np.ndarray], levels: list[float]) -> None:
    w0, w1 = np.meshgrid(np.linspace(-1.6, 0.6, 90), np.linspace(-0.7, 1.5, 120))
    cost = loss(expit(w0[..., None] + w1[..., None] * x6)).mean(axis=-1)
    ax.contourf(w0, w1, cost, levels, cmap=shades, extend="both")
    ax.contour(w0, w1, cost, levels, colors=GREY, linewidths=0.6)
    for path in paths:
        ax.plot(*path.T, "-o", color=INK, linewidth=1.5, markevery=[0], markerfacecolor="white")
        ax.plot(*path[-1], "*", color=INK, markersize=14)
        ax.text(0.07, path[0, 1], "start", va="center")
    ax.set(xlabel="Intercept w₀", ylabel="Slope w₁")


def plot_cut(ax: plt.Axes, cost: Callable, name: str) -> None:
    a, b = mse_paths[0][-1], mse_paths[1][-1]
    places = a + np.linspace(-0.45, 1.8, 120)[:, None] * (b - a)
    ax.plot(places[:, 1], [cost(w) for w in places], color=INK)
    ax.set(xlabel="Slope w₁, along the cut", ylabel=name)


fig, (above, cut) = plt.subplots(1, 2, figsize=(8, 3.9))
plot_walks(above, lambda p: (p - y6) ** 2, mse_paths,
           [0.222, 0.23, 0.25, 0.28, 0.3, 0.3075, 0.311, 0.32, 0.335, 0.35])
above.axline(mse_paths[0][-1], mse_paths[1][-1], color=INK, linewidth=1, linestyle=":")
above.set_title("Two walkers, two valleys")
plot_cut(cut, mse_at, "MSE")
for path, words in zip(mse_paths, ["global minimum", "local minimum"], strict=True):
    cut.plot(path[-1, 1], mse_at(path[-1]), "*", color=INK, markersize=14)
    cut.text(path[-1, 1] + 0.08, mse_at(path[-1]) - 0.009, words, size=10)
cut.set(title="A cut along the dotted line", ylim=(0.2, 0.34))
show(fig, "Two walks on the squared-error surface end in different valleys. A cut through both "
          "shows a deep valley, a low ridge, and a shallow valley much higher up.")

# %% claim=true
assert mse_at(mse_paths[1][-1]) > mse_at(mse_paths[0][-1]) + 0.08
assert all(
    mse_at(path[-1] + 0.02 * np.array([np.cos(angle), np.sin(angle)])) > mse_at(path[-1])
    for path in mse_paths for angle in np.linspace(0, 2 * np.pi, 36)
)
assert all(mse_at([a, b]) > mse_at(mse_paths[0][-1])
           for a in np.linspace(-20, 20, 41) for b in np.linspace(-20, 20, 41))
assert expit(mse_paths[1][-1] @ [1, 10]) > 0.999

# %% [markdown]
r"""
**Fault 2: it can have more than one valley.** The second walker has stopped at a **local minimum**,
a place from which every small step leads up. Its cost is «mse_at(mse_paths[1][-1]):.3f», while the
lowest of all, the **global minimum**, is «mse_at(mse_paths[0][-1]):.3f». In the fog, the walker has
no way to know.

The first fault caused the second. In the upper valley the model gives the sixth student a
«expit(mse_paths[1][-1] @ [1, 10]):.2%» chance of passing. That is so wrong that his loss is flat,
and the walker can hardly feel him.
"""

# %% [markdown] slide="Ask how probable the model found what happened"
r"""
## 3. A better question: how probable were the data?

Squared error treats $p$ as a guess at the number $y$. But $p$ is a *probability*, so let us judge
it as one. Go back to the five students. The model says that each passes with probability $p$ and
fails with probability $1 - p$, like a biased coin (statisticians say a **Bernoulli** trial). For
each student, pick out the probability that it gave to **what actually happened**.
"""

# %% figure="likelihood" fold=true
# Drawing code: the probability that each model gave to what happened
fig, axes = plt.subplots(1, 2, figsize=(8, 3.7), sharey=True)
for ax, name, chance in zip(axes, ["Cautious", "Bold"], [cautious, bold], strict=True):
    for place, label, height in zip(x, y, chance, strict=True):
        ax.bar(place, 1, color="#EEEEEE")
        share = height if label else 1 - height
        ax.bar(place, share, color=ORANGE if label else BLUE)
        ax.text(place, share + 0.02, f"{share:.2f}", ha="center")
    ax.set_xticks(x, ["passed\np" if label else "failed\n1 − p" for label in y])
    ax.set(title=f"{name}: the product is {np.prod(np.where(y, chance, 1 - chance)):.3f}",
           ylim=(0, 1.1), yticks=[0, 0.5, 1], xlabel="Students, from x = −2 to x = 2")
axes[0].set_ylabel("Probability of what happened")
show(fig, "The bold model gives more probability than the cautious one to three of the outcomes, "
          "but so little to the fourth student's failure that its product is smaller.")

# %% [markdown] slide="The likelihood is the probability of all the labels" put="math"
r"""
In symbols, with $q$ for the height of a bar:

$$q = \begin{cases} p & \text{if } y = 1 \\ 1 - p & \text{if } y = 0 \end{cases}$$

Now assume that the students are **independent**: given the hours, one student's result tells us
nothing about another's. Then the probability of all five results together is the product of the
five. It is called the **likelihood** of the weights, $L$. For the cautious model,

$$L = q_1 \, q_2 \cdots q_m
  = \frac45 \cdot \frac23 \cdot \frac12 \cdot \frac13 \cdot \frac45
  \approx «np.prod(np.where(y, cautious, 1 - cautious)):.3f»$$
"""

# %% [markdown] only="slide"
r"""
We may multiply because the rows are assumed **independent**.

**Maximum likelihood:** choose the weights that make $L$ largest.
"""

# %%
def likelihood(y: np.ndarray, p: np.ndarray) -> float:
    return np.prod(np.where(y == 1, p, 1 - p))


print(f"cautious: {likelihood(y, cautious):.3f}   bold: {likelihood(y, bold):.3f}")

# %% claim=true
assert np.allclose(np.where(y, cautious, 1 - cautious), [4 / 5, 2 / 3, 1 / 2, 1 / 3, 4 / 5])
assert np.sum(np.where(y, bold > cautious, bold < cautious)) == 3
assert likelihood(y, cautious) > likelihood(y, bold)

# %% [markdown]
r"""
Both numbers are small, as the chance of any one run of five results is apt to be. What matters is
the comparison: the results are «likelihood(y, cautious) / likelihood(y, bold):.1f» times as
probable under the cautious model. The bold one does better on three students, but a product is
unforgiving, and its one «1 - bold[3]:.2f» undoes all that.

This gives us a principle, **maximum likelihood**: choose the weights under which the labels that
we saw are most probable.
"""

# %% [markdown] slide="Three changes that keep the same best weights"
r"""
## 4. From likelihood to loss

The principle is sound, but the product is awkward. Here is the likelihood of a good model, one
that gives 0.8 to what happened every time, as the rows mount up:
"""

# %%
for m in [5, 500, 5000]:  # rows, each with q = 0.8
    print(f"{m:4} rows:  L = {0.8**m:<9.3g}  log L = {m * np.log(0.8):.1f}")

# %% claim=true
assert 0.8**5000 == 0

# %% [markdown]
r"""
The last product is too small for a computer to hold. The logarithm turns it into a harmless sum,
because $\log ab = \log a + \log b$. And $\log$ always rises, so the weights with the largest
$L$ also have the largest $\log L$.
"""

# %% [markdown] put="math"
r"""
Two more changes turn it into a cost. Neither alters which weights are best.

$$
\begin{aligned}
L &= q_1 \, q_2 \cdots q_m && \text{the likelihood: higher is better} \\[4pt]
\log L &= \sum_i \log q_i && \text{take logs: the product becomes a sum} \\
-\log L &= \sum_i (-\log q_i) && \text{negate, so that lower is better} \\
J = -\frac{1}{m} \log L &= \frac{1}{m} \sum_i (-\log q_i)
  && \text{divide by } m \text{: a cost per row}
\end{aligned}
$$

Dividing by $m$ lets us compare a cost on five rows with a cost on five thousand. And look at the
last line: it is a mean over the rows. We did not pick a loss; one has fallen out.
"""

# %% [markdown] slide="The loss is −log(probability of what happened)" put="math"
r"""
$$\ell = -\log q
  = \begin{cases} -\log p & \text{if } y = 1 \\ -\log(1 - p) & \text{if } y = 0 \end{cases}$$
"""

# %% figure="two_cases" fold=true
# Drawing code: the loss in its two cases
chance = np.linspace(0.002, 0.998, 499)
fig, (one, zero) = plt.subplots(1, 2, figsize=(8, 3.5), sharey=True)
one.plot(chance, -np.log(chance), color=ORANGE)
zero.plot(chance, -np.log(1 - chance), color=BLUE)
for share in [0.9, 0.5, 0.1, 0.01]:
    one.plot(share, -np.log(share), "^", color=ORANGE, markersize=8)
    one.text(share + 0.025, 0.12 - np.log(share), f"{-np.log(share):.2f}")
    zero.plot(1 - share, -np.log(share), "o", color=BLUE, markersize=7)
    zero.text(0.975 - share, 0.12 - np.log(share), f"{-np.log(share):.2f}", ha="right")
one.set(title="If y = 1, a low p is punished", ylabel="Loss ℓ", ylim=(0, 5.4))
zero.set_title("If y = 0, a high p is punished")
for ax, formula in [(one, "ℓ = −log p"), (zero, "ℓ = −log(1 − p)")]:
    ax.text(0.5, 3.4, formula, ha="center", size=14)
    ax.set(xlabel="Predicted probability p", xticks=[0, 0.25, 0.5, 0.75, 1])
show(fig, "For label 1 the loss is 0 at p = 1 and climbs without limit as p nears 0. For label 0 "
          "the curve is its mirror image.")

# %% [markdown]
r"""
Think of the loss as the model's *surprise* at the label. Give the truth 0.9, and you pay
«-np.log(0.9):.2f». Shrug and say 0.5, and you pay $\log 2 \approx «np.log(2):.2f»$. Give it 0.1,
and you pay «-np.log(0.1):.2f»; give it 0.01, and you pay «-np.log(0.01):.2f». Every further factor
of ten adds the same amount again, with no ceiling. Squared error never charges more than 1.
"""

# %% [markdown] slide="One formula holds both cases" put="math"
r"""
### One formula

Two cases are clumsy to differentiate, so we use the label as a switch. Anything to the power 0 is
1, so $p^y (1-p)^{1-y}$ is $p$ when $y = 1$, and $1 - p$ when $y = 0$. That is exactly $q$.

$$
\begin{aligned}
\ell &= -\log \left[ p^{y} \, (1 - p)^{1 - y} \right]
  && \text{the bracket is } p \text{ or } 1 - p \\
&= -\left[ \log p^{y} + \log (1 - p)^{1 - y} \right] && \log ab = \log a + \log b \\
&= -\left[ y \log p + (1 - y) \log (1 - p) \right] && \log a^b = b \log a
\end{aligned}
$$

For any one row, one of the two terms is multiplied by zero. The mean over the rows is the
**cross-entropy**, also called the **log loss**:

$$\boxed{J = -\frac{1}{m} \sum_{i=1}^{m}
  \left[ y_i \log p_i + (1 - y_i) \log (1 - p_i) \right]}$$
"""

# %% [markdown] only="slide"
r"""
This cost is the **cross-entropy**, or **log loss**.
"""

# %% [markdown] slide="The cross-entropy, by hand and in code" put="math"
r"""
By hand, for the cautious model, take $-\log$ of each of the five bars and average:

$$J = \frac{«" + ".join(f"{v:.3f}" for v in -np.log(np.where(y, cautious, 1 - cautious)))»}{5}
  \approx «log_loss(y, cautious):.3f»$$

In code, with scikit-learn's `log_loss` as the check:
"""

# %% put="all"
def cross_entropy(y: np.ndarray, p: np.ndarray) -> float:
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


for name, p in [("cautious", cautious), ("bold", bold)]:
    ours, theirs = cross_entropy(y, p), log_loss(y, p)
    print(f"{name:8}  ours {ours:.4f}  log_loss {theirs:.4f}")

# %% claim=true
assert np.isclose(cross_entropy(y, bold), log_loss(y, bold))
assert np.isclose(cross_entropy(y, cautious), -np.log(likelihood(y, cautious)) / 5)
assert cross_entropy(y, cautious) < cross_entropy(y, bold) < log_loss(y, [y.mean()] * 5)

# %% [markdown]
r"""
That settles the opening question. With the same mistakes, the cautious model is the better one.
Note what both functions take: the labels first, then *probabilities*. Scores will not do, and nor
will predicted classes.
"""

# %% [markdown] slide="Is that a good cost? Compare it with knowing nothing" put="all"
r"""
Is «cross_entropy(y, cautious):.3f» any good? Compare it with three landmarks.

- **0** is perfection: certain, and right, on every row.
- **«np.log(2):.3f»**, which is $\log 2$, is the cost of saying 0.5 every time.
- **«log_loss(y, [y.mean()] * 5):.3f»** is the cost of ignoring $x$ and always giving the pass rate,
  «y.mean():.1f». This is the one to beat, and it is lower when one class is rare.

A cost far above $\log 2$ means that the model is confidently wrong somewhere.
"""

# %% claim=true
assert log_loss([0] * 9 + [1], [0.1] * 10) < log_loss(y, [y.mean()] * 5) < np.log(2)

# %% [markdown] slide="Fit it by hand: how low can you get the cost?"
r"""
### Be the optimiser

Each grey line on the left is a gap between the curve and a label. Each bar on the right is what
that gap costs.

**Try:** beat the cautious model's «cross_entropy(y, cautious):.3f». Then try to shrink all five
bars at once.
"""

# %% figure="fit_by_hand" fold=true
# Explorer: lower the cost by hand
fig, (fit, bill) = plt.subplots(1, 2, figsize=(8, 3.8), width_ratios=[5, 4])
plot_students(fit)
(curve,) = fit.plot([], [], color=INK)
(gaps,) = fit.plot([], [], color=GREY, linewidth=1.5)
(failed,) = bill.plot([], [], color=BLUE, linewidth=24, solid_capstyle="butt")
(passed,) = bill.plot([], [], color=ORANGE, linewidth=24, solid_capstyle="butt")
(mean_line,) = bill.plot([], [], color=INK, linewidth=1.5, label="their mean, the cost J")
bill.set_xticks(x, [f"{a}\n{'pass' if b else 'fail'}".replace("-", "−")
                    for a, b in zip(x, y, strict=True)])
bill.set(title="Each student's loss", xlabel="Extra revision x (hours)", ylabel="Loss ℓ",
         xlim=(-2.6, 2.6), ylim=(0, 4.2))
bill.legend(loc="upper left")
intercepts, slopes = np.linspace(-2, 1, 13), np.linspace(-0.5, 2.5, 13)
lowest = min(cross_entropy(y, expit(a + b * x)) for a in intercepts for b in slopes)


def uprights(places: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, ...]:
    """Many vertical strokes as one line, broken by nan."""
    return np.repeat(places, 3), np.column_stack([starts, ends, np.nan * ends]).ravel()


def fit_by_hand(intercept: float = 1, slope: float = 0.5) -> list[plt.Artist]:
    p = expit(intercept + slope * x)
    losses = -np.log(np.where(y == 1, p, 1 - p))
    curve.set_data(hours, expit(intercept + slope * hours))
    gaps.set_data(*uprights(x, y, p))
    for label, bars in enumerate([failed, passed]):
        bars.set_data(*uprights(x[y == label], 0 * x[y == label], losses[y == label]))
    mean_line.set_data([-2.6, 2.6], [losses.mean()] * 2)
    praise = ": the sliders' best" if np.isclose(losses.mean(), lowest) else ""
    title = fit.set_title(f"Cost J = {losses.mean():.3f}{praise}")
    return [curve, gaps, failed, passed, mean_line, title]


explore(fig, fit_by_hand, "A curve that sits too high leaves wide gaps to the three students who "
        "failed, and their losses make up most of the cost.", intercept=intercepts, slope=slopes)

# %% [markdown]
r"""
**Notice:** you cannot please everyone. Lifting the curve for the pass at $x = 0$ hurts the fail at
$x = 1$. The best weights are a compromise, and at them nobody's loss is zero.

Now let scikit-learn try. `C=np.inf` switches its penalty off, so that it minimises the
cross-entropy and nothing else. A tiny `tol` makes it search for longer before it stops.
"""

# %% slide="`fit` plays the same game" put="all"
best = LogisticRegression(C=np.inf, tol=1e-8).fit(x.reshape(-1, 1), y)
w0, w1 = best.intercept_[0], best.coef_[0, 0]
best_cost = cross_entropy(y, expit(w0 + w1 * x))
print(f"intercept {w0:.2f}, slope {w1:.2f}, cost {best_cost:.3f}")

# %% [markdown] put="all"
r"""
The sliders can reach «lowest:.3f». With finer steps, `fit` gets a shade lower. Training is no more
than this: a search for the weights with the lowest cross-entropy.
"""

# %% claim=true
assert best_cost < lowest < best_cost + 0.005 < cross_entropy(y, cautious)

# %% [markdown] slide="Fault 1 cured: the plateau has become a ramp"
r"""
## 5. Both faults are cured

We derived the cross-entropy without a thought for the walker in the fog. Has it helped? Here is
the loss of one row again, against its score. (We come to the dotted lines in a moment.)
"""

# %% figure="both_losses" fold=true
# Drawing code: both losses against the score, each with a chord
fig, (squared, crossed) = plt.subplots(1, 2, figsize=(8, 3.6))
chord = np.array([-7, 2])
squared.plot(z, (expit(z) - 1) ** 2, "--", color=PURPLE)
squared.plot(chord, (expit(chord) - 1) ** 2, ":o", color=GREY, linewidth=1.5)
squared.text(-8.8, 0.42, "this chord dips\nbelow the curve", style="italic", size=10, va="top")
squared.set(title="Squared error gives up", ylabel="Loss when y = 1", xlabel="Score z")
crossed.plot(z, -np.log(expit(z)), color=INK)
crossed.plot(chord, -np.log(expit(chord)), ":o", color=GREY, linewidth=1.5)
crossed.text(-2, 4, "every chord stays\nabove the curve", style="italic", size=10)
crossed.set(title="Cross-entropy keeps climbing", ylabel="Loss when y = 1", xlabel="Score z")
show(fig, "As the score goes negative, squared error levels off at 1, and a chord passes below it. "
          "Cross-entropy climbs along a straight ramp, and its chord stays above it.")

# %% [markdown]
r"""
The plateau has become a ramp. Far to the left, $\sigma(z) \approx e^{z}$, so the loss
$-\log \sigma(z)$ is about $-z$: the logarithm undoes the exponential that caused the flatness.
However wrong the score, a step of 1 in the right direction is rewarded with about 1.
"""

# %% claim=true
assert np.isclose(np.log(expit(-7)) - np.log(expit(-8)), 1, atol=0.001)

# %% [markdown] slide="Convex: no chord ever dips below the curve" put="all"
r"""
A **chord** is a straight line between two points of a graph. A function is **convex** if no chord
ever dips below the graph.

- A convex cost has no false valleys. If somewhere else is lower, the chord to it leads down, and
  the surface lies on or under that chord. So you can go down too.
- Squared error under a sigmoid is not convex.
- The cross-entropy of logistic regression is convex in the weights, **for any data**.
"""

# %% [markdown]
r"""
The proof is under "Going further". For now, let us put it to the test, with the same six students
and the same two starts.
"""

# %%
def cross_entropy_at(w: np.ndarray) -> float:
    return cross_entropy(y6, expit(w[0] + w[1] * x6))


paths = [walk_downhill(cross_entropy_at, start) for start in ([0, 0], [0, 1])]
for path in paths:
    print(f"from {path[0]} to {path[-1].round(3)}, where J is {cross_entropy_at(path[-1]):.3f}")

# %% slide="Fault 2 cured: both walkers reach the same place" figure="one_valley" fold=true
# Drawing code: the same two starts, on the cross-entropy
fig, (above, cut) = plt.subplots(1, 2, figsize=(8, 3.9))
plot_walks(above, lambda p: -np.log(np.where(y6 == 1, p, 1 - p)), paths,
           [0.635, 0.66, 0.72, 0.85, 1, 1.25, 1.5, 1.8, 2.1, 2.4])
above.axline(mse_paths[0][-1], mse_paths[1][-1], color=INK, linewidth=1, linestyle=":")
above.set_title("Two walkers, one valley")
plot_cut(cut, cross_entropy_at, "Cross-entropy J")
cut.set(title="The same cut: no ridge", ylim=(0, 3))
show(fig, "On the cross-entropy surface both walks end at the same point. The cut through the "
          "surface is a single valley with no ridge.")

# %% claim=true
assert np.allclose(paths[0][-1], paths[1][-1], atol=1e-6)
assert paths[0][-1, 1] < 0 < w1 and mse_paths[0][-1, 1] < 0

# %% [markdown]
r"""
One valley, and one answer. (The zigzags are steps that overshoot; more on those in lesson 04.)

Convexity does not promise that you will *like* the answer: the slope
is now $«paths[0][-1, 1]:.2f»$, where the five students alone gave «w1:.2f». One far-out exception
can pull very hard. It dragged squared error's lowest valley too, but there a second valley gave up
on that student. A loss with no ceiling never gives up on a row, so it pays to look at your data.

### Can we jump straight to the bottom?

For linear regression we can. Setting the derivatives of its cost to zero gives linear equations in
the weights, and those have a formula for their solution. The same move here (lesson 04 finds the
derivatives) gives
"""

# %% [markdown] slide="There is no formula for the bottom" only="slide"
r"""
At the minimum, the derivative of $J$ is zero along both weights:
"""

# %% [markdown] put="all"
r"""
$$\sum_i \left[ \sigma(w_0 + w_1 x_i) - y_i \right] = 0 \qquad\text{and}\qquad
  \sum_i \left[ \sigma(w_0 + w_1 x_i) - y_i \right] x_i = 0$$

The weights are trapped inside a sum of sigmoids, and in general no algebra gets them out: there is
no **closed form**. We have to walk, which is why the shape of the ground matters so much.
"""

# %% claim=true
assert np.allclose([np.sum(expit(w0 + w1 * x) - y), (expit(w0 + w1 * x) - y) @ x], 0, atol=1e-5)

# %% [markdown] slide="Predict: where is the bottom for separable data?"
r"""
## 6. A valley with no bottom
"""

# %% [markdown] put="all"
r"""
**Predict.** Lesson 01's twenty applicants are separable: every admitted one did better than every
rejected one. We put the cutoff in the gap, and make the curve steeper and steeper. At what slope is
the cross-entropy lowest?

<details><summary>Show the answer</summary>

At **none**. Everyone is on the correct side, so a steeper curve gives *every* label a higher
probability. Whatever slope you name, twice that slope is better.

</details>
"""

# %% slide="Convex does not mean that a minimum exists" figure="no_minimum" fold=true
# Drawing code: the cost against the slope, with and without overlap
steepness = np.linspace(0, 10, 101)
overlap_costs = [cross_entropy(y, expit(b * (x + w0 / w1))) for b in steepness]
separable_costs = [cross_entropy(admitted, expit(b * gre_scaled)) for b in steepness]
fig, (mixed, apart) = plt.subplots(1, 2, figsize=(8, 3.4), sharey=True)
mixed.plot(steepness, overlap_costs, color=INK)
mixed.plot(w1, best_cost, "*", color=INK, markersize=14)
mixed.text(w1, best_cost - 0.25, "minimum", ha="center")
mixed.set(title="Overlap: a best slope exists", xlabel="Slope w₁ (five students)",
          ylabel="Cross-entropy J", ylim=(0, 2.1))
apart.plot(steepness, separable_costs, color=INK, clip_on=False)
apart.annotate("still falling", (9.5, separable_costs[95]), (6.5, 0.45),
               arrowprops={"arrowstyle": "->", "color": GREY})
apart.set(title="Separable: it falls for ever", xlabel="Slope w₁ (twenty applicants)")
show(fig, "With the cutoff held fixed, the five students' cost dips and then rises as the slope "
          "grows. The separable applicants' cost keeps falling towards zero.")

# %% claim=true
assert np.all(np.diff(separable_costs) < 0) and min(separable_costs) > 0
assert gre_scaled[admitted == 0].max() < 0 < gre_scaled[admitted == 1].min()
assert np.isclose(steepness[np.argmin(overlap_costs)], w1, atol=0.1)

# %% [markdown]
r"""
In both panels the cutoff is held still while the slope grows. Among the five students, the two on
the wrong side make overconfidence expensive, and the cost turns back up. No applicant is on the
wrong side. Their cost is still convex, but it slides towards 0 and never arrives, so **on separable
data there are no best weights**. That is why lesson 01's curve owed its steepness to the penalty:
nothing else was there to stop it.
"""

# %% [markdown] slide="Going further: the formula breaks on a computer"
r"""
## Going further

### When the computer runs out of digits

In mathematics, $\sigma(z)$ is never quite 0 or 1. But a floating-point number has about 16
significant digits, and cannot exceed about $10^{308}$. Here is lesson 01's sigmoid at the edges,
with its warnings caught and printed.
"""

# %%
import warnings


def sigmoid(z: np.ndarray | float) -> np.ndarray:
    return 1 / (1 + np.exp(-z))


for score in [36, 37, -709, -710]:
    with warnings.catch_warnings(record=True, action="always") as caught:
        value = sigmoid(score)
    shown = f"{value:.16f}" if score > 0 else f"{value:.3g}"
    print(f"σ({score}) = {shown}", *[f"  <- warning: {item.message}" for item in caught])

# %% claim=true
assert sigmoid(36) < 1 == sigmoid(37)
assert 709 < np.log(np.finfo(float).max) < 710
assert expit(37) == 1 and expit(-710) < 1e-300

# %% [markdown] only="slide"
r"""
- From $z = 37$, $1 + e^{-z}$ **rounds** to 1. So $p$ is exactly 1, and $\log(1 - p)$ is $-\infty$.
- At $z = -710$, $e^{-z}$ **overflows** to `inf`. NumPy warns, but $p = 0$ is nearly right.
"""

# %% [markdown]
r"""
Two different things have gone wrong.

**Overflow.** At $z = -710$ the formula needs $e^{710}$, which is too big to store. NumPy warns,
carries on with `inf`, and gets $1 / \infty = 0$. That is as good as right, so this warning is noisy
but harmless to $p$. `expit` gives the answer without the noise.

**Rounding.** From $z = 37$, $e^{-z}$ is too small to register when added to 1, so $p$ is
*exactly* 1. There is no warning, and `expit` does the same. This is the more dangerous of the two,
because it takes only a modest score, and the loss goes on to ask for $\log(1 - p) = \log 0$:
"""

# %% put="all"
with np.errstate(all="ignore"):  # or NumPy would warn about log(0)
    print("z = 40, y = 0:", cross_entropy(np.array([0]), expit([40])))
    print("z = 40, y = 1:", cross_entropy(np.array([1]), expit([40])))

# %% [markdown] slide="The cure: go from the score straight to the loss" put="math"
r"""
The true losses are about 40 and about 0. We got infinity, and then `nan` (not a number) for a
prediction that was *right*, because the switched-off term became $0 \times -\infty$.

The cure is never to form $p$. Recall from lesson 01 that the score is the log-odds, and that
$1 - p = 1 / (1 + e^{z})$.

$$
\begin{aligned}
\ell &= -y \log p - (1 - y) \log(1 - p) && \text{the loss} \\
&= -\log(1 - p) - y \left[ \log p - \log(1 - p) \right] && \text{collect the terms in } y \\
&= -\log(1 - p) - y z && \text{the bracket is the log-odds} \\
&= \log(1 + e^{z}) - y z && 1 - p = 1 / (1 + e^{z})
\end{aligned}
$$

NumPy's `logaddexp(a, b)` computes $\log(e^a + e^b)$ safely, by taking the larger of the two outside
the logarithm: for a positive $z$, $\log(1 + e^z) = z + \log(e^{-z} + 1)$, which cannot overflow.
"""

# %% put="code"
def cross_entropy_from_scores(y: np.ndarray, z: np.ndarray) -> float:
    return np.mean(np.logaddexp(0, z) - y * z)

# %%
for label, score in [(1, 2), (1, 40), (0, 40), (0, 1000)]:
    ours = cross_entropy_from_scores(np.array([label]), np.array([score]))
    theirs = log_loss([label], expit([score]), labels=[0, 1])
    print(f"y = {label}, z = {score:4}:  from the score {ours:8.3f}   log_loss {theirs:6.3f}")

# %% claim=true
assert cross_entropy_from_scores(0, 1000) == 1000
assert log_loss([0], [1.0], labels=[0, 1]) == -np.log(np.finfo(float).eps)

# %% [markdown]
r"""
`log_loss` is handed $p$, when the damage is already done. It avoids infinity by keeping $p$ a hair
away from 0 and 1, and so never charges a row more than about «theirs:.0f». Working from the score
is right at any size, and it is how we shall compute the cost in lesson 04.
"""

# %% [markdown] put="none"
r"""
### Why the cross-entropy is convex

A function of one variable is convex if its second derivative is never negative: its slope only
ever rises. With the loss written in terms of the score, that is quick to check.

$$
\begin{aligned}
\ell(z) &= \log(1 + e^{z}) - y z && \text{from the score} \\
\ell'(z) &= \frac{e^{z}}{1 + e^{z}} - y = 1 - \frac{1}{1 + e^{z}} - y && \text{the chain rule} \\
\ell''(z) &= \frac{e^{z}}{(1 + e^{z})^2} > 0 && \text{again; the label drops out}
\end{aligned}
$$

So each row's loss is convex in its *score*. We need it to be convex in the *weights*. Take any two
sets of weights, which give this row the scores $z_a$ and $z_b$, and move a fraction $s$ of the way
from the first to the second. The score is linear in the weights, so it too moves a fraction $s$ of
the way. Because $\ell$ lies under its chords,

$$\ell\big((1 - s) z_a + s z_b\big) \le (1 - s) \, \ell(z_a) + s \, \ell(z_b)$$

This holds for every row, so it holds for their mean: $J$ lies under its chords too. Notice that we
needed a *linear* score. A neural network trained on the same loss has no such guarantee.
"""

# %% [markdown] slide="Recap"
r"""
## Recap
"""

# %% [markdown] put="all"
r"""
- Under a sigmoid, squared error is flat where the model is confidently wrong, and can have local
  minima.
- The likelihood is the probability that the model gave to the labels. Take its logarithm, negate
  and divide by $m$, and you have the cross-entropy.
- A row's loss is $-\log p$ if $y = 1$, and $-\log(1 - p)$ if $y = 0$. Saying 0.5 costs $\log 2$.
- The cost is convex, but has no closed-form minimum, and on separable data no minimum at all.
"""

# %% [markdown]
r"""
## Quiz
"""

# %% [markdown] slide="Quiz: the loss of one row" put="all"
r"""
**1.** A model gives $p = 0.8$ to a row whose label is 0. What is that row's cross-entropy loss?

- **A.** «-np.log(0.8):.2f»
- **B.** «0.8**2:.2f»
- **C.** «-np.log(0.2):.2f»
- **D.** «-np.log10(0.2):.2f»

<details><summary>Show the answer</summary>

**C.** The model gave what happened a probability of 0.2, and
$-\log 0.2 \approx «-np.log(0.2):.2f»$.

A is $-\log 0.8$, the loss if the label had been 1. B is the squared error. D uses the base-10
logarithm, which is what the "log" key of most calculators gives: use "ln".

</details>
"""

# %% [markdown] slide="Quiz: right, but expensive" put="all"
r"""
**2.** A model classifies 99 of 100 rows correctly, yet its cross-entropy is 0.9. What must be true?

- **A.** Its one mistake was made with near certainty.
- **B.** There is a bug: such a model must cost less than $\log 2$.
- **C.** It gave most of the true labels about 0.9.
- **D.** Its 99 right answers were all close to 0.5.

<details><summary>Show the answer</summary>

**A.** A right answer costs at most $\log 2$, so the one mistake must have cost over
«np.floor(90 - 99 * np.log(2)):.0f», which takes a tiny probability for the true label.

B forgets that one row's loss has no ceiling. C reads the cost as a probability. D is possible, but
need not be true, and could not by itself lift the cost above $\log 2$.

</details>
"""

# %% [markdown] slide="Quiz: twice the data" put="all"
r"""
**3.** You copy every row, so that the table is twice as long, and keep the same weights. What
happens to the likelihood $L$ and the cross-entropy $J$?

- **A.** Both double.
- **B.** Neither changes.
- **C.** $L$ is halved, and $J$ doubles.
- **D.** $L$ is squared, and $J$ does not change.

<details><summary>Show the answer</summary>

**D.** Every factor of $L$ appears twice. So $\log L$ doubles, but so does $m$.

In A and C, $J$ behaves like a sum of losses, when it is their mean. B is right about $J$, but each
new row multiplies $L$ by another number below 1.

</details>
"""

# %% [markdown] slide="Quiz: what convexity promises" put="all"
r"""
**4.** The cross-entropy of logistic regression is convex. What follows?

- **A.** There are always some weights at which it is lowest.
- **B.** Any local minimum is a global minimum.
- **C.** There is a formula for the best weights.
- **D.** The best weights make the fewest mistakes.

<details><summary>Show the answer</summary>

**B.** A convex surface has no false valleys.

A fails on separable data, where the cost falls for ever. C confuses the shape of the surface with
our ability to solve its equations. D is false because the cost also weighs confidence: for the five
students the best weights make «np.sum(best.predict(x.reshape(-1, 1)) != y)» mistakes, though a
cutoff at 1.5 would make only one.

</details>
"""

# %% claim=true
assert np.isclose(cross_entropy(np.array([0]), np.array([0.8])), -np.log(0.2))
assert 100 * 0.9 - 99 * np.log(2) > 20
assert np.isclose(likelihood(np.tile(y, 2), np.tile(bold, 2)), likelihood(y, bold) ** 2)
assert np.isclose(cross_entropy(np.tile(y, 2), np.tile(bold, 2)), cross_entropy(y, bold))
assert np.sum(best.predict(x.reshape(-1, 1)) != y) > np.sum((x > 1.5) != y) == 1

# %% [markdown] put="none"
r"""
**Practise:** [exercises for this lesson](exercises/03_cross_entropy.ipynb).

**Next:** our walker felt for the tilt by nudging each weight in turn. Calculus gives it exactly,
in one line. [04 · Gradient descent](04_gradient_descent.ipynb)
"""
