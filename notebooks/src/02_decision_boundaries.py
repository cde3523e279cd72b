# %% [markdown]
r"""
# 02 · Decision boundaries: where yes turns into no

**Our applicant, with her 304, tries a second school. This one looks at grades too. How good must
hers be?**

With one feature, a single cutoff divided yes from no. With two, strength in one can make up for
weakness in the other, and the cutoff becomes a border on a map. We shall read that border from the
weights, learn to bend it, and find out what happens when it bends too far.

By the end you will be able to:

- draw a model's boundary from its weights, and say which side is which;
- predict how the weights, the intercept and the threshold move it;
- get a curved boundary from a linear model, in a pipeline;
- detect overfitting with held-out data, and restrain it with `C`.

*About 45 minutes. You need [lesson 01](01_sigmoid.ipynb).*
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

from helpers import BLUE, GREY, INK, ORANGE, PURPLE, explore, load, scatter_classes, set_style, show

set_style()

# %% [markdown] slide="Two features: every applicant is a point on a map"
r"""
## 1. Two features

Here are the second school's decisions, synthetic like the first's. Beside the GRE result is the
CGPA, the applicant's average grade at university, out of 10. So `X` now has $n = 2$ columns.
"""

# %%
students = load("admissions_cgpa")
X = students[["gre", "cgpa"]].to_numpy()
y = students["admitted"].to_numpy()
students.head()

# %% [markdown]
r"""
The picture changes in one important way. In lesson 01 the vertical axis showed the label. Now
**both axes are features**, and the label is shown by the marker.
"""

# %% figure="applicants"
def plot_applicants(ax: plt.Axes) -> None:
    scatter_classes(ax, X[:, 0], X[:, 1], y, ["rejected", "admitted"], size=80)
    ax.set(xlabel="GRE result x₁ (points)", ylabel="CGPA x₂ (out of 10)",
           xlim=(290, 332), ylim=(2, 10))


fig, ax = plt.subplots()
plot_applicants(ax)
ax.axvline(304, color=GREY, linestyle=":")
ax.text(304.5, 9.3, "our applicant is somewhere on this line")
ax.set_title("Good grades can make up for a low result, and the other way round")
ax.legend(loc="upper right")
show(fig, "Rejected applicants lie at the lower left. Admitted ones run in a band from high grades "
          "with a low GRE result to low grades with a high one.")

# %% [markdown]
r"""
Neither feature can do the job alone. Somebody got in with a result of «X[y == 1, 0].min():.0f»,
although «X[y == 0, 0].max():.0f» was not enough for somebody else. And the applicant with the
lowest grades of all got in. No vertical or horizontal line divides the classes, but you can
probably see a slanting one that does. (Two pairs of applicants are identical, and share a marker.)
"""

# %% claim=true
assert len(np.unique(X, axis=0)) == len(X) - 2
assert X[y == 1, 0].min() < X[y == 0, 0].max() and y[X[:, 1].argmin()] == 1
assert X[y == 1, 1].min() < X[y == 0, 1].min() and X[y == 0, 1].max() < X[y == 1, 1].max()

# %% [markdown] slide="Each feature gets a weight" put="math"
r"""
## 2. From the weights to a line

The model needs only one change: each feature gets a weight of its own.

$$z = w_0 + w_1 x_1 + w_2 x_2 = w_0 + \mathbf{w} \cdot \mathbf{x}$$

The second form collects the features in a vector $\mathbf{x} = (x_1, x_2)$, and their weights in
$\mathbf{w} = (w_1, w_2)$. The **dot product** $\mathbf{w} \cdot \mathbf{x}$ multiplies matching
entries and adds them up, so the same formula serves for any number of features. In NumPy,
`w0 + X @ w` scores every row at once.

The rest is as before. The probability is $p = \sigma(z)$, and we predict class 1 when $p > 0.5$,
which is when $z > 0$. The **decision boundary** is the set of points where the model is undecided:

$$p = \sigma(z) = 0.5 \quad\Longleftrightarrow\quad z = 0$$
"""

# %% [markdown] only="slide"
r"""
The points $\mathbf{x}$ with a score of zero form the **decision boundary**.
"""

# %% [markdown] slide="Set the score to zero, and a line comes out" put="math"
r"""
To see its shape, solve for the feature on the vertical axis.

$$
\begin{aligned}
w_0 + w_1 x_1 + w_2 x_2 &= 0 && \text{the score is zero} \\[4pt]
w_2 x_2 &= -w_0 - w_1 x_1 && \text{move two terms across} \\[4pt]
x_2 &= -\frac{w_0}{w_2} - \frac{w_1}{w_2}\, x_1 && \text{divide by } w_2
\end{aligned}
$$

That is a **straight line** with slope $-w_1 / w_2$. Mind the minus signs: if both features help,
then more of one means that you need *less* of the other. (If $w_2 = 0$ we cannot divide. The model
then ignores $x_2$, and the boundary is the vertical line $x_1 = -w_0 / w_1$: lesson 01's cutoff.)
"""

# %% [markdown] only="slide"
r"""
The slope is $-w_1 / w_2$: if both features help, more of one means less of the other.
"""

# %% [markdown] slide="Your turn: draw a boundary" put="all"
r"""
**Predict.** A model has $z = -6 + x_1 + 2 x_2$. Sketch its boundary. Where does it cross each axis,
and which class does the point $(4, 3)$ get?

<details><summary>Show the answer</summary>

The boundary is $x_2 = 3 - \tfrac12 x_1$, through $(0, 3)$ and $(6, 0)$. At $(4, 3)$ the score is
$-6 + 4 + 6 = 4$, which is positive: class 1.

The line alone never tells you which side is which. To find out, score any one point that is off it.

</details>
"""

# %% slide="The score is positive on one side, negative on the other" figure="by_hand" fold=true
# Drawing code: the boundary of z = −6 + x₁ + 2x₂
fig, ax = plt.subplots(figsize=(8, 4.3))
across = np.array([-1.5, 9.5])
ax.fill_between(across, 3 - across / 2, 6, color=ORANGE, alpha=0.14, linewidth=0)
ax.fill_between(across, 3 - across / 2, -2, color=BLUE, alpha=0.14, linewidth=0)
ax.plot(across, 3 - across / 2, color=INK)
for a, b, offset in [(0, 3, (4, 9)), (6, 0, (4, 9)), (4, 3, (9, -4)), (0, 1, (9, -4))]:
    ax.plot(a, b, "D", color=INK, markerfacecolor="white", markersize=8)
    ax.annotate(f"({a}, {b}): z = {-6 + a + 2 * b}".replace("-", "−"), (a, b),
                xytext=offset, textcoords="offset points")
ax.arrow(2, 2, 1, 2, width=0.04, head_width=0.18, length_includes_head=True, color=INK)
ax.plot([2.27, 2.4, 2.13], [1.87, 2.13, 2.27], color=INK, linewidth=1)
ax.text(3.15, 3.95, "w = (1, 2)", weight="bold")
ax.text(9.2, 4, "z > 0: class 1", ha="right", size=13)
ax.text(-1.2, -0.3, "z < 0: class 0", size=13)
ax.set(title="The boundary of z = −6 + x₁ + 2x₂, and its weights as an arrow", aspect="equal",
       xlabel="Feature x₁", ylabel="Feature x₂", xlim=across, ylim=(-0.6, 4.5))
show(fig, "A falling line through (0, 3) and (6, 0) has positive scores above it and negative ones "
          "below. The weight vector (1, 2) stands at right angles to it and points into class 1.")

# %% claim=true
assert (-6 + np.array([[0, 3], [6, 0], [4, 3]]) @ [1, 2]).tolist() == [0, 0, 4]

# %% [markdown] slide="The fitted weights answer her question"
r"""
We shall come back to that arrow in a moment. First, the applicants. Python counts from 0, so `w[0]`
is $w_1$ and `w[1]` is $w_2$; the intercept is kept apart, in `w0`.
"""

# %% put="all"
model = LogisticRegression().fit(X, y)
w0, w = model.intercept_[0], model.coef_[0]
print(f"z = {w0:.3f} + {w[0]:.5f} GRE + {w[1]:.3f} CGPA")

# %% put="all"
def boundary(x1: np.ndarray | float, w0: float, w: np.ndarray) -> np.ndarray:
    """The x2 at which the score is zero."""
    return -(w0 + w[0] * x1) / w[1]


print(f"at GRE 304, the boundary is at CGPA {boundary(304, w0, w):.2f}")

# %% [markdown] slide="Check the algebra: ask the model about every point"
r"""
There is her answer: the model predicts that she gets in if her CGPA is above
«boundary(304, w0, w):.2f». The line's slope, $«-w[0] / w[1]:.2f»$, is an exchange rate. Each extra
GRE point lowers the CGPA that she needs by «w[0] / w[1]:.2f», so one whole grade is worth about
«w[1] / w[0]:.0f» GRE points.

Let us check the algebra by brute force. `plane` covers the plot with a fine grid of imaginary
applicants. We ask the model about every one, and shade the map by its answers. If we are right,
our line will run exactly where the colour changes.
"""

# %% figure="shaded_plane"
from helpers import plane, shade_classes

fig, ax = plt.subplots()
plot_applicants(ax)
x1, x2, points = plane(ax, steps=400)
shade_classes(ax, x1, x2, model.predict(points))

gre = np.array([290, 332])
ax.plot(gre, boundary(gre, w0, w), "--", color=PURPLE, linewidth=3.5, label="our formula")
ax.plot(304, boundary(304, w0, w), "D", color=INK, markerfacecolor="white", markersize=8)
ax.text(303, 6.4, f"she needs {boundary(304, w0, w):.2f}", ha="right")
ax.set_title("The derived line runs exactly where the predictions change")
ax.legend(loc="upper right")
show(fig, "The plane is shaded as rejected at the lower left and admitted at the upper right. The "
          "derived line lies on the border, and every applicant is on the correct side.")

# %% [markdown]
r"""
It does. And all «len(y)» applicants are on their own side of it, one of them only just. When some
straight line can do that, the classes are called **linearly separable**, or just separable.
"""

# %% claim=true
assert np.array_equal(model.predict(X), y) and (w > 0).all()
assert np.sum(np.abs(model.decision_function(X)) < 0.5) == 1
assert np.array_equal(model.predict(points), points[:, 1] > boundary(points[:, 0], w0, w))

# %% slide="The boundary is flat in any dimension" figure="point_line_plane" fold=true
# Drawing code: the boundary with one, two and three features
cloud = np.random.default_rng(0).uniform(-1, 1, (60, 3))
fig, (one, two, three) = plt.subplots(1, 3, figsize=(8, 3))

spots = np.array([-1, -0.75, -0.55, -0.3, 0.3, 0.5, 0.8, 1])
one.plot([-1.15, 1.15], [0, 0], color=GREY, linewidth=1)
scatter_classes(one, spots, 0 * spots, spots > 0, ["0", "1"], size=45)
one.plot(0, 0, "o", color=INK, markersize=10)

flat = cloud[np.abs(cloud[:, 0] + cloud[:, 1]) > 0.3][:26, :2]
two.plot([-1.1, 1.1, 1.1, -1.1, -1.1], [-1.1, -1.1, 1.1, 1.1, -1.1], color=GREY, linewidth=1)
scatter_classes(two, *flat.T, flat.sum(axis=1) > 0, ["0", "1"], size=45)
two.plot([-1.1, 1.1], [1.1, -1.1], color=INK)

view = np.array([[1, 0], [0.45, 0.3], [0, 1]])  # from three dimensions to the page
square = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]]) * 1.1
for height in (-1.1, 1.1):
    three.plot(*(np.c_[square, np.full(5, height)] @ view).T, color=GREY, linewidth=1)
for corner in square[:4]:
    three.plot(*(np.array([[*corner, -1.1], [*corner, 1.1]]) @ view).T, color=GREY, linewidth=1)
three.fill(*(np.c_[square, -0.3 * square[:, 0]] @ view).T, fc="#22222233", ec=INK, linewidth=2)
above = cloud[:, 2] + 0.3 * cloud[:, 0]
clear = np.abs(above) > 0.55
scatter_classes(three, *(cloud[clear] @ view).T, above[clear] > 0, ["0", "1"], size=35)

for ax, title in zip(fig.axes, ["One feature: a point", "Two: a line", "Three: a plane"],
                     strict=True):
    ax.set_title(title, loc="center")
    ax.set_axis_off()
show(fig, "A point divides a line of data in two, a line divides a square, and a plane divides a "
          "cube.")

# %% [markdown]
r"""
The pattern goes on. With $n$ features, the equation $w_0 + \mathbf{w} \cdot \mathbf{x} = 0$ lets
you choose all but one of them freely, and then fixes the last. The result is a flat cut with
$n - 1$ dimensions, called a **hyperplane**. Nobody can picture it for thirty features, and nobody
needs to: the sign of $z$ still says which side a point is on.
"""

# %% [markdown] only="slide"
r"""
With $n$ features, $w_0 + \mathbf{w} \cdot \mathbf{x} = 0$ is a **hyperplane**.
"""

# %% [markdown] slide="The weights stand at right angles to the boundary" put="math"
r"""
## 3. What moves the boundary

### The weights turn it, and the intercept shifts it

In the example that you drew, the arrow $\mathbf{w} = (1, 2)$ stood at right angles to the boundary.
That always happens. Take any two points $\mathbf{a}$ and $\mathbf{b}$ on the boundary:

$$
\begin{aligned}
w_0 + \mathbf{w} \cdot \mathbf{a} &= 0 && \mathbf{a} \text{ is on the boundary} \\
w_0 + \mathbf{w} \cdot \mathbf{b} &= 0 && \text{and so is } \mathbf{b} \\
\mathbf{w} \cdot (\mathbf{b} - \mathbf{a}) &= 0 && \text{subtract the first from the second}
\end{aligned}
$$

The step $\mathbf{b} - \mathbf{a}$ runs along the boundary, and a dot product of zero is the test
for a right angle. (In the example, the step from $(0, 3)$ to $(6, 0)$ is $(6, -3)$, and
$1 \times 6 + 2 \times (-3) = 0$.) So $\mathbf{w}$ is perpendicular to the boundary. It is called
the boundary's **normal**.

Which way does it point? Start from $\mathbf{a}$, where the score is zero, and take the step
$\mathbf{w}$. The score becomes
$w_0 + \mathbf{w} \cdot \mathbf{a} + \mathbf{w} \cdot \mathbf{w} = 0 + w_1^2 + w_2^2$, which is
positive. **The weights point towards class 1.**
"""

# %% [markdown] only="slide"
r"""
$\mathbf{b} - \mathbf{a}$ runs along the boundary, and a zero dot product means a right angle.

So $\mathbf{w}$ is the boundary's **normal**. It points towards class 1, where the score rises.
"""

# %% [markdown] slide="The weights turn the line; the intercept shifts it"
r"""
Now do the fitting yourself. A right angle only looks like one if both axes have the same scale, so
the features below are standardised. The first slider turns $\mathbf{w}$, the arrow, keeping its
length at 1. Its angle is in degrees, anticlockwise from the horizontal axis.

**Try:** turn and shift the line until no applicant is ringed. Then add 180° to the angle.
"""

# %% figure="turn_and_shift" fold=true
# Explorer: turn and shift a boundary
standard = (X - X.mean(axis=0)) / X.std(axis=0)
fig, ax = plt.subplots(figsize=(8, 4))
scatter_classes(ax, *standard.T, y, ["rejected", "admitted"])
(side,) = ax.fill([0], [0], color=ORANGE, alpha=0.14, linewidth=0, label="predicted admitted")
(edge,) = ax.plot([], [], color=INK)
(arrow,) = ax.plot([], [], color=INK, linewidth=1.5)
(rings,) = ax.plot([], [], "o", color=INK, fillstyle="none", markersize=15, label="misclassified")
ax.set(xlabel="GRE result (standard deviations from the mean)", xlim=(-3, 3), ylim=(-2, 2.2),
       ylabel="CGPA (standard deviations)", aspect="equal")
ax.legend(loc="center left", bbox_to_anchor=(1.02, 0.5), labelspacing=1.1)
tally = ax.set_title("")


def turn_and_shift(angle: int = 90, intercept: float = 0) -> list[plt.Artist]:
    normal = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    frame = np.array([normal, [-normal[1], normal[0]]])  # across the boundary, and along it
    foot = -intercept * normal
    corners = foot + np.array([[0, -5], [0, 5], [5, 5], [5, -5]]) @ frame
    side.set_xy(corners)
    edge.set_data(*corners[:2].T)
    arrow.set_data(*(foot + [[0, 0], [1, 0], [0.85, 0.08], [1, 0], [0.85, -0.08]] @ frame).T)
    wrong = (intercept + standard @ normal > 0) != y
    rings.set_data(*standard[wrong].T)
    tally.set_text(f"Misclassified: {wrong.sum()} of {len(y)}")
    return [side, edge, arrow, rings, tally]


explore(fig, turn_and_shift, "A horizontal boundary, which looks only at grades, misclassifies "
        "several applicants. The arrow of the weights points up, into the admitted side.",
        angle=range(0, 360, 15), intercept=np.linspace(-0.8, 0.8, 5))

# %% [markdown]
r"""
**Notice:** the intercept slides the line without turning it, and raising it enlarges the admitted
side. More than one setting is perfect: with an intercept of 0, try 30° and 45°. From there, turning
through 180° gives the *same line* with every verdict reversed. That is what a slip of sign does to
a model.
"""

# %% claim=true
assert all(np.array_equal(standard @ [np.cos(a), np.sin(a)] > 0, y) for a in np.radians([30, 45]))
assert np.array_equal(standard @ [np.cos(np.radians(225)), np.sin(np.radians(225))] > 0, 1 - y)
assert np.sum((standard[:, 1] > 0) != y) >= 3

# %% [markdown] slide="Equal probabilities lie on parallel lines"
r"""
### The threshold shifts it too

The model knows more than which side you are on. Think of $p$ as the height of the ground above the
map: a low plain, then a ramp, then a plateau. A **contour** joins points of equal height, as on a
walker's map.
"""

# %% figure="contours" fold=true
# Drawing code: contours of the probability
fig, ax = plt.subplots()
plot_applicants(ax)
levels = np.array([0.01, 0.1, 0.5, 0.9, 0.99])
ends = np.array([280, 340])
lines = [boundary(ends, w0 - logit(level), w) for level in levels]
for level, line in zip(levels, lines, strict=True):
    color, far = (ORANGE, 30) if level > 0.5 else (BLUE, -30)
    ax.fill_between(ends, line, far, color=color, alpha=0.08, linewidth=0)
    ax.plot(ends, line, color=INK, linewidth=2.2 if level == 0.5 else 0.8)
    ax.text((logit(level) - w0 - w[1] * 6.6) / w[0], 6.6, f"{level:g}", ha="center", va="center",
            bbox={"facecolor": "white", "edgecolor": "none", "pad": 1.5})
ax.fill_between(ends, lines[2], 30, color=ORANGE, alpha=0.08, linewidth=0)
ax.set_title("The probability of admission climbs as you cross the boundary")
ax.legend(loc="upper right")
show(fig, "The contours for probabilities 0.01, 0.1, 0.5, 0.9 and 0.99 are parallel straight "
          "lines. The probability rises as they are crossed towards the upper right.")

# %% [markdown] slide="Another threshold shifts the line, and never turns it" put="math"
r"""
Walk along a contour and nothing changes. Walk across them and you trace out the sigmoid of
lesson 01. But why are they straight and parallel? Find the contour where $p$ has some value $t$,
using the fact that the score is the log-odds:

$$
\begin{aligned}
\sigma(z) &= t && \text{the contour} \\
w_0 + \mathbf{w} \cdot \mathbf{x} &= \log \frac{t}{1 - t} && \text{take the logit of both sides} \\
\Big(w_0 - \log \frac{t}{1 - t}\Big) + \mathbf{w} \cdot \mathbf{x} &= 0
  && \text{move it to the left}
\end{aligned}
$$

This is the boundary's equation again, with the same $\mathbf{w}$ and another intercept. The same
normal means a parallel line.

It also tells us what happens if we predict 1 only when $p > t$: that contour *becomes* the
boundary. **Changing the threshold is the same as changing the intercept.** SciPy's `logit`
computes $\log \frac{t}{1-t}$.
"""

# %% [markdown] only="slide"
r"""
The rule $p > t$ has the same $\mathbf{w}$ and another intercept: a parallel line.
"""

# %% slide="A stricter threshold asks for better grades" put="output"
p = expit(w0 + X @ w)
for threshold in [0.1, 0.5, 0.9]:
    needed = boundary(304, w0 - logit(threshold), w)
    print(f"t = {threshold}: she needs CGPA {needed:.2f}; {np.sum(p > threshold)} of {len(y)} pass")

# %% [markdown]
r"""
A stricter threshold pushes the line into the admitted side, so fewer people pass. Nothing was
fitted again: the probabilities are the same, and only our use of them has changed.
[Lesson 06](06_thresholds_roc_pr.ipynb) is about that choice.
"""

# %% [markdown] only="slide"
r"""
Nothing was fitted again. Only our use of the probabilities has changed.
"""

# %% claim=true
assert np.allclose(p, model.predict_proba(X)[:, 1])
assert np.sum(p > 0.1) > np.sum(p > 0.5) > np.sum(p > 0.9)
assert all(
    np.isclose(model.predict_proba([[304, boundary(304, w0 - logit(t), w)]])[0, 1], t)
    for t in levels
)

# %% [markdown] slide="When the classes overlap, no line is perfect"
r"""
## 4. When no line is perfect

Real data are seldom separable, because the label depends on things that we did not measure. Here
is a simulated year in which the school also holds interviews, which our table does not record.
"""

# %%
rng = np.random.default_rng(0)
X_year = rng.uniform([292, 2.5], [330, 9.5], size=(80, 2))
interview = rng.normal(0, 4, size=80)
y_year = (w0 + X_year @ w + interview > 0).astype(int)

year_model = LogisticRegression().fit(X_year, y_year)
print(f"share classified correctly: {year_model.score(X_year, y_year):.3f}")

# %% figure="overlap" fold=true
# Drawing code: overlapping classes, and a point that no line can rescue
from scipy.spatial import Delaunay

fig, ax = plt.subplots()
scatter_classes(ax, *X_year.T, y_year, ["rejected", "admitted"], size=45)
ax.plot(gre, boundary(gre, year_model.intercept_[0], year_model.coef_[0]), color=INK)
missed = year_model.predict(X_year) != y_year
ax.plot(*X_year[missed].T, "o", color=INK, fillstyle="none", markersize=13, label="misclassified")

admitted, rejected = X_year[y_year == 1], X_year[y_year == 0]
mesh = Delaunay(admitted / [5, 1])
found = mesh.find_simplex(rejected / [5, 1])  # the triangle round each rejected point, or -1
triangle = max(admitted[mesh.simplices[found[found >= 0]]],
               key=lambda corners: abs(np.linalg.det(corners[1:] - corners[0])))
ax.fill(*triangle.T, color=GREY, alpha=0.25, linewidth=0, label="corners all admitted")
ax.set(title=f"The fitted line gets {missed.sum()} of {len(y_year)} wrong, and no line is perfect",
       xlabel="GRE result (points)", ylabel="CGPA (out of 10)", xlim=(290, 332), ylim=(2, 10))
fig.legend(loc="outside lower center", ncols=4, columnspacing=1, handletextpad=0.3)
show(fig, "The two classes mingle near the fitted line. A triangle of three admitted applicants "
          "has rejected ones inside it, so no line can classify them all correctly.")

# %% claim=true
assert np.sum(Delaunay(triangle).find_simplex(rejected) >= 0) > 1
assert (np.median(np.abs(year_model.decision_function(X_year[missed])))
        < np.median(np.abs(year_model.decision_function(X_year[~missed]))) / 2)

# %% [markdown] only="slide"
r"""
A line that admits the triangle's corners admits everyone inside it.
"""

# %% [markdown]
r"""
The share of rows classified correctly is called the **accuracy**, and it is what the `score` method
returns (no relation to the score $z$).

Could a better line reach an accuracy of 1? Look at the grey triangle. Any line that has its three
corners on the admitted side has the whole triangle there, including the rejected applicants inside.
So errors do not prove that a model is faulty. They gather near the boundary, where the model itself
is least sure. A boundary that swerved to catch them would only be chasing last
year's interviews. Hold on to that thought, because we are about to build one that can swerve.
"""

# %% [markdown] slide="New features bend the boundary"
r"""
## 5. Curved boundaries

Sometimes a line is simply the wrong shape. Suppose that class 0 sits in the middle, with class 1
all around it. No line helps. But nothing says that the model must be given the features as they
came. Give it their *squares*:

$$z = -1 + x_1^2 + x_2^2$$

This is an ordinary logistic regression, with weights $(1, 1)$ on two new features. Its boundary,
$x_1^2 + x_2^2 = 1$, is a straight line in the new features and a circle in the old.
"""

# %% figure="circle" fold=true
# Drawing code: the same points, before and after squaring
rng = np.random.default_rng(0)
outer = np.repeat([0, 1], 35)
radius = np.where(outer, rng.uniform(1.15, 1.45, 70), rng.uniform(0.2, 0.85, 70))
turn = rng.uniform(0, 2 * np.pi, 70)
ring = np.column_stack([radius * np.cos(turn), radius * np.sin(turn)])
around = np.linspace(0, 2 * np.pi, 100)

fig, (old, new) = plt.subplots(1, 2, figsize=(8, 3.9))
for ax, power in [(old, 1), (new, 2)]:
    scatter_classes(ax, *(ring**power).T, outer, ["class 0", "class 1"], size=35)
    ax.plot(np.cos(around) ** power, np.sin(around) ** power, color=INK)
old.set(title="A circle in the old features…", xlabel="x₁", ylabel="x₂", aspect="equal",
        xticks=[-1, 0, 1], yticks=[-1, 0, 1], xlim=(-1.6, 1.6), ylim=(-1.6, 1.6))
new.set(title="…is a line in their squares", xlabel="x₁²", ylabel="x₂²", aspect="equal",
        xticks=[0, 1, 2], yticks=[0, 1, 2], xlim=(-0.1, 2.2), ylim=(-0.1, 2.2))
new.legend(loc="upper right")
show(fig, "On the left, a circle divides an inner class from an outer one. On the right, the same "
          "points are plotted by their squared features, and the circle has become a line.")

# %% [markdown] only="slide"
r"""
$z = -1 + x_1^2 + x_2^2$ is still linear in its weights.
"""

# %% [markdown] slide="Polynomial features: every product up to a degree"
r"""
We rarely know the right shape in advance, so we offer the model *every* product of the features up
to some **degree**, and let the weights choose. These are **polynomial features**. Here they are, to
degree 3, for the single point $(2, 3)$. (`include_bias=False` leaves out a column of ones, since
the model has its own intercept.)
"""

# %% put="all"
from sklearn.preprocessing import PolynomialFeatures

cubic = PolynomialFeatures(degree=3, include_bias=False)
row = cubic.fit_transform([[2, 3]]).astype(int)
pd.DataFrame(row, columns=cubic.get_feature_names_out(["x1", "x2"]))

# %% [markdown] put="all"
r"""
Two features have become «row.size». At degree 10 they become
«PolynomialFeatures(10, include_bias=False).fit_transform([[2, 3]]).size», each with a weight of its
own. How much of that freedom is good for a model?
"""

# %% [markdown] slide="Hold some data out, and judge the model on those"
r"""
### Held-out data

To answer that, we need a fair test. A student who has seen the exam paper can get full marks by
memorising it, and so can a flexible model. What we care about is how it does on cases that it has
*not* seen. So before fitting anything, we split the rows at random:

- the **training set** is all that `fit` ever sees;
- the **test set**, or **held-out data**, stands in for the future.

Our data are two interlocking crescents, blurred by noise. It is usual to hold out 20% to 30% of the
rows. Here we hold out 70%, on purpose: a small training set makes the danger easy to see.
"""

# %% put="code"
from sklearn.datasets import make_moons
from sklearn.model_selection import train_test_split

X_moons, y_moons = make_moons(200, noise=0.3, random_state=0)
X_train, X_test, y_train, y_test = train_test_split(
    X_moons, y_moons, test_size=0.7, stratify=y_moons, random_state=0
)
print("rows of each class, training:", np.bincount(y_train))
print("rows of each class, held out:", np.bincount(y_test))

# %% [markdown] only="slide"
r"""
- `fit` sees the «len(y_train)» **training** rows; «len(y_test)» are **held out**.
- `stratify` gives both parts the same mix of classes.
"""

# %% [markdown]
r"""
`random_state` fixes the shuffle, so that you get the same split as we did. `stratify` splits each
class separately, so that both parts have the same mix of classes as the whole. Without it the mix
is left to luck, and a rare class could be missing from one part altogether.
"""

# %% claim=true
assert y_train.mean() == y_test.mean() == y_moons.mean()

# %% slide="Two noisy crescents, split in two" figure="moons" fold=true
# Drawing code: the training set and the held-out set
fig, axes = plt.subplots(1, 2, figsize=(8, 3.3), sharex=True, sharey=True)
parts = [("Training", X_train, y_train), ("Held out", X_test, y_test)]
arc = np.linspace(0, np.pi, 50)
for ax, (name, rows, labels) in zip(axes, parts, strict=True):
    ax.plot(np.cos(arc), np.sin(arc), color=BLUE, linewidth=14, alpha=0.15)
    ax.plot(1 - np.cos(arc), 0.5 - np.sin(arc), color=ORANGE, linewidth=14, alpha=0.15)
    scatter_classes(ax, *rows.T, labels, ["class 0", "class 1"], size=32)
    ax.set(title=f"{name}: {len(labels)} points", xlabel="Feature x₁", ylim=(-1.3, 1.7))
axes[0].set_ylabel("Feature x₂")
axes[0].legend(loc="lower left", handletextpad=0, borderpad=0.25, borderaxespad=0.2)
show(fig, "Both parts show the same two interlocking crescents, with different noise.")

# %% [markdown] slide="A pipeline makes three steps into one model"
r"""
### A pipeline

Our model now has three steps: make the polynomial features, standardise them, and fit the logistic
regression. The middle one matters because powers differ wildly in size ($2^{10}$ is about a
thousand, and $0.5^{10}$ about a thousandth), and we saw in lesson 01 that the penalty depends on
the units. `StandardScaler` does it for every column.

There is a trap here. The scaler's `fit` *learns* each column's mean and standard deviation, and its
`transform` applies them (`fit_transform` does both). It must learn from the training rows alone,
and apply those same numbers to every new row, or the weights would be reading the wrong units. A
**pipeline** does that bookkeeping. Its `fit` fits each step in turn on the training rows; its
`predict` and `score` only pass rows through.
"""

# %% put="code"
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler


def polynomial_model(degree: int, C: float = 10_000) -> Pipeline:
    return make_pipeline(
        PolynomialFeatures(degree, include_bias=False),
        StandardScaler(),
        LogisticRegression(C=C, solver="newton-cholesky"),
    )

# %% [markdown] only="slide"
r"""
Every step learns from the training rows alone.
"""

# %% [markdown] slide="Predict: which degree wins?"
r"""
The large `C` all but switches the penalty off; we return to it shortly. The `solver` is the method
that searches for the weights, and this one is quick and precise on small problems.

## 6. Overfitting
"""

# %% [markdown] put="all"
r"""
**Predict.** We fit polynomials of degree 1, 3 and 10. Which is the most accurate on the training
rows? And which on the held-out rows?
"""

# %% put="output"
fits = {degree: polynomial_model(degree).fit(X_train, y_train) for degree in range(1, 11)}
accuracy = pd.DataFrame({
    "training": {degree: fit.score(X_train, y_train) for degree, fit in fits.items()},
    "held out": {degree: fit.score(X_test, y_test) for degree, fit in fits.items()},
}).rename_axis(columns="degree")
accuracy.loc[[1, 3, 10]].round(3)

# %% slide="Too stiff, about right, too free" figure="three_degrees" fold=true
# Drawing code: three boundaries, over the training rows
def moon_scores(ax: plt.Axes, fit: Pipeline) -> tuple[np.ndarray, ...]:
    ax.set(xlim=(-1.7, 2.6), ylim=(-1.3, 1.7), xticks=[], yticks=[], xlabel="x₁", ylabel="x₂")
    x1, x2, points = plane(ax, steps=80)
    return x1, x2, fit.decision_function(points).reshape(x1.shape)


def draw_regions(ax: plt.Axes, *grid: np.ndarray) -> list[plt.Artist]:
    return [ax.contourf(*grid, levels=[-1e99, 0, 1e99], colors=[BLUE, ORANGE], alpha=0.14),
            ax.contour(*grid, levels=[0], colors=INK, linewidths=1.8)]


def compare(titled: dict[str, Pipeline]) -> plt.Figure:
    fig, axes = plt.subplots(1, 3, figsize=(8, 3.3))
    for ax, (title, fit) in zip(axes, titled.items(), strict=True):
        draw_regions(ax, *moon_scores(ax, fit))
        scatter_classes(ax, *X_train.T, y_train, ["class 0", "class 1"], size=24)
        ax.set(title=title, ylabel="", xlabel=f"training {fit.score(X_train, y_train):.1%}\n"
                                              f"held out {fit.score(X_test, y_test):.1%}")
    return fig


fig = compare({"Degree 1 underfits": fits[1], "Degree 3 fits well": fits[3],
               "Degree 10 overfits": fits[10]})
show(fig, "Over the training points, the degree 1 boundary is a line, the degree 3 boundary "
          "follows the crescents, and the degree 10 boundary twists round individual points.")

# %% [markdown]
r"""
Degree 10 is perfect on the training rows, and on new rows it is no better than a straight line. It
has spent its freedom on detours round single points, whose exact places were noise, and the
held-out points have different noise. That is **overfitting**. Its signature is a training accuracy
far above the held-out accuracy.

Degree 1 has the opposite fault, **underfitting**: it is too stiff to follow the real shape, so it
is mediocre on both sets. Degree 3 gives up «np.sum(fits[3].predict(X_train) != y_train)» training
points, and wins where it counts.
"""

# %% claim=true
assert accuracy.loc[10, "training"] == 1 and accuracy["held out"].idxmax() == 3
assert accuracy.loc[10, "held out"] <= accuracy.loc[1, "held out"]
assert accuracy.loc[1].max() < accuracy.loc[3].min()

# %% [markdown] slide="Training accuracy cannot see overfitting"
r"""
**Try:** step through the degrees on both sets of points. The rings mark the errors.
"""

# %% figure="degree" fold=true
# Explorer: the degree of the polynomial
fig, (left, right) = plt.subplots(1, 2, figsize=(8, 3.9), width_ratios=[3, 2])
regions = {degree: draw_regions(left, *moon_scores(left, fit)) for degree, fit in fits.items()}
shown = {"training": (X_train, y_train), "held out": (X_test, y_test)}
(circles,) = left.plot([], [], "o", color=BLUE, markersize=4.5, markeredgewidth=0)
(triangles,) = left.plot([], [], "^", color=ORANGE, markersize=5.5, markeredgewidth=0)
(errors,) = left.plot([], [], "o", color=INK, fillstyle="none", markersize=10)
right.plot(accuracy["training"], "--s", color=PURPLE, markersize=4, label="training")
right.plot(accuracy["held out"], "-o", color=INK, markersize=4, label="held out")
cursor = right.axvline(1, color=GREY, linewidth=8, alpha=0.25)
right.set(title="Training pulls away", xlabel="Degree", ylabel="Accuracy", ylim=(0.7, 1.02),
          xticks=range(1, 11), yticks=[0.7, 0.8, 0.9, 1])
right.legend(loc="center right", bbox_to_anchor=(0.93, 0.68), handlelength=1.6)


def change_degree(degree: int = 10, points: str = "held out") -> list[plt.Artist]:
    for each, (shading, outline) in regions.items():
        shading.set_visible(each == degree)
        outline.set_visible(each == degree)
    rows, labels = shown[points]
    wrong = fits[degree].predict(rows) != labels
    circles.set_data(*rows[labels == 0].T)
    triangles.set_data(*rows[labels == 1].T)
    errors.set_data(*rows[wrong].T)
    cursor.set_xdata([degree, degree])
    title = left.set_title(f"Degree {degree}, {points}: {wrong.sum()} of {len(labels)} wrong")
    return [*regions[degree], circles, triangles, errors, cursor, title]


explore(fig, change_degree, "Training accuracy rises to 1 with the degree, while held-out accuracy "
        "peaks at degree 3. At degree 10 many held-out points are misclassified.",
        degree=range(1, 11), points=["training", "held out"])

# %% [markdown]
r"""
**Notice:** from degree 4 on, the training accuracy is perfect, so it cannot warn you of anything.
Only the held-out rows show the damage. Notice too the regions that appear where there are no
training points at all: nothing holds a polynomial down out there.

One caution. We have now used the held-out rows to *choose* degree 3, so its
«accuracy.loc[3, "held out"]:.0%» is likely to be a little flattering: the winner of any contest has
usually had some luck. [Lesson 07](07_cross_validation.ipynb) shows how to choose without spending
the test set.
"""

# %% claim=true
assert (accuracy.loc[4:, "training"] == 1).all() and accuracy.loc[3, "training"] < 1
assert (accuracy.loc[4:, "held out"] < accuracy.loc[3, "held out"] - 0.05).all()

# %% [markdown] slide="A smaller C is a stronger penalty on large weights"
r"""
### What `C` does

Lowering the degree is one cure. Another is to keep all the features, but make them costly to use.
To be confident on both sides of a tight detour, the score must change sharply over a short
distance. That takes large weights, and lesson 01's penalty charges for large weights. In outline,
`fit` makes this as small as it can:

$$\text{misfit on the training rows} \;+\; \frac{1}{C} \times \text{size of the weights}$$

Lessons 03 and 04 make both terms exact. For now, remember that $C$ *divides*: **a small $C$ is a
strong penalty**. The default is $C = 1$. Here is degree 10 again, at three settings.
"""

# %% [markdown] only="slide"
r"""
`fit` makes this as small as it can:

$$\text{misfit on the training rows} \;+\; \frac{1}{C} \times \text{size of the weights}$$
"""

# %% put="output"
penalised = {C: polynomial_model(10, C).fit(X_train, y_train) for C in [0.01, 1, 10_000]}
for C, fit in penalised.items():
    weights = fit[-1].coef_  # [-1] is the pipeline's last step
    print(f"degree 10, C = {C:<6} largest weight {np.abs(weights).max():5.2f}")

# %% slide="The penalty smooths the boundary" figure="penalty" fold=true
# Drawing code: degree 10 under three penalties
fig = compare({"C = 0.01: strong": penalised[0.01], "C = 1: the default": penalised[1],
               "C = 10,000: weak": penalised[10_000]})
fig.suptitle("The same degree 10 features, under three penalties", x=0.01, ha="left")
show(fig, "With a strong penalty the degree 10 boundary is a gentle curve. With the default it "
          "bends more, and with a weak penalty it twists round individual points.")

# %% [markdown]
r"""
With the default penalty the detours are gone. The training accuracy falls to
«penalised[1].score(X_train, y_train):.1%», and the held-out accuracy *rises* to
«penalised[1].score(X_test, y_test):.1%». That is why we had to raise `C` to show you overfitting:
by default, scikit-learn protects you from the worst of it. At $C = 0.01$ the boundary is too
stiff to follow the crescents, though on these held-out rows it happens to do as well. Restraining a
model is called **regularisation**, and [lesson 09](09_coefficients_and_regularization.ipynb)
shows how to choose its strength.
"""

# %% claim=true
assert np.all(np.diff([np.abs(fit[-1].coef_).max() for fit in penalised.values()]) > 0)
assert np.all(np.diff([fit.score(X_train, y_train) for fit in penalised.values()]) > 0)
assert penalised[1].score(X_test, y_test) > penalised[10_000].score(X_test, y_test) + 0.05
assert penalised[0.01].score(X_test, y_test) == penalised[1].score(X_test, y_test)

# %% [markdown] put="none"
r"""
## Going further: the score measures distance

The direction of $\mathbf{w}$ turns the boundary. What does its *length*,
$\lVert \mathbf{w} \rVert = \sqrt{\mathbf{w} \cdot \mathbf{w}}$, do? Any point $\mathbf{x}$ can be
reached by starting at the nearest point $\mathbf{a}$ of the boundary and walking some distance $d$
along the normal, with $d$ negative if we walk backwards. A step of length 1 that way is
$\mathbf{w} / \lVert \mathbf{w} \rVert$, so:

$$
\begin{aligned}
z &= w_0 + \mathbf{w} \cdot \Big(\mathbf{a} + d\, \frac{\mathbf{w}}{\lVert \mathbf{w} \rVert}\Big)
  && \text{the score at } \mathbf{x} \\
&= (w_0 + \mathbf{w} \cdot \mathbf{a})
  + d\, \frac{\mathbf{w} \cdot \mathbf{w}}{\lVert \mathbf{w} \rVert} && \text{multiply out} \\
&= 0 + d\, \lVert \mathbf{w} \rVert
  && \mathbf{a} \text{ is on the boundary, and }
     \mathbf{w} \cdot \mathbf{w} = \lVert \mathbf{w} \rVert^2
\end{aligned}
$$

**The score is the signed distance from the boundary, times the length of the weights.** Let us try
it on the point $(4, 3)$ of our hand example, and then with every weight ten times as large.
"""

# %%
def signed_distance(X: np.ndarray, w0: float, w: np.ndarray) -> np.ndarray:
    return (w0 + X @ w) / np.linalg.norm(w)


point, normal = np.array([4, 3]), np.array([1, 2])
for factor in [1, 10]:
    z = factor * (-6 + point @ normal)
    distance = signed_distance(point, -6 * factor, normal * factor)
    print(f"weights × {factor:<2}: distance {distance:.2f}, z = {z:<2}, p = {expit(z):.3f}")

# %% [markdown] put="none"
r"""
The boundary has not moved, but the ramp has become a cliff. So a picture of the boundary does not
tell you how confident a model is. It also explains a puzzle from lesson 01: on separable data,
scaling up the weights keeps every verdict right and makes each more confident, which is why only
the penalty stops them growing.
"""

# %% claim=true
assert np.isclose(signed_distance(point, -6, normal), signed_distance(point, -60, 10 * normal))

# %% [markdown] slide="Recap"
r"""
## Recap
"""

# %% [markdown] put="all"
r"""
- The boundary is where $z = w_0 + \mathbf{w} \cdot \mathbf{x} = 0$: a point, a line or a
  hyperplane.
- $\mathbf{w}$ is its normal, and points towards class 1. The intercept and the threshold shift it
  without turning it.
- When the classes overlap, no line is perfect.
- Polynomial features bend the boundary, and too many overfit. A smaller `C` restrains them.
- Fit the whole pipeline on the training rows, and judge it on held-out rows.
"""

# %% [markdown]
r"""
## Quiz
"""

# %% [markdown] slide="Quiz: which side is which?" put="all"
r"""
**1.** A model has $z = 4 + 2x_1 - x_2$. Where does it predict class 1?

- **A.** Above the line $x_2 = 4 + 2x_1$
- **B.** Above the line $x_2 = -4 - 2x_1$
- **C.** Below the line $x_2 = 4 + 2x_1$
- **D.** Below the line $x_2 = -4 - 2x_1$

<details><summary>Show the answer</summary>

**C.** $z > 0$ means $x_2 < 4 + 2x_1$. As a check, the origin is below that line, and scores 4.

A assumes that class 1 is always on top, but $w_2$ is negative, so $\mathbf{w}$ points down. B and D
move the terms across but forget to divide by $w_2 = -1$.

</details>
"""

# %% [markdown] slide="Quiz: a stricter threshold" put="all"
r"""
**2.** You raise the threshold of a model with a straight boundary from 0.5 to 0.8. The boundary…

- **A.** shifts in the direction of $\mathbf{w}$.
- **B.** shifts in the direction of $-\mathbf{w}$.
- **C.** turns towards the feature with the larger weight.
- **D.** curves, because the sigmoid is curved.

<details><summary>Show the answer</summary>

**A.** The score must now exceed $\log 4$ instead of 0, and scores rise along $\mathbf{w}$. The
region of class 1 shrinks.

B is what a lower threshold does. C would need different weights. D is tempting, but a fixed $p$
means a fixed $z$, and $z$ is linear in the features.

</details>
"""

# %% [markdown] slide="Quiz: 99% and 74%" put="all"
r"""
**3.** A polynomial model is 99% accurate on its training rows and 74% accurate on held-out rows.
What is most worth trying?

- **A.** A higher degree
- **B.** A larger `C`
- **C.** Training on the held-out rows too, and scoring on them again
- **D.** A smaller `C`

<details><summary>Show the answer</summary>

**D.** The gap shows overfitting, and a smaller `C` is a stronger penalty.

The first two options give the model more freedom, when it has too much already. The third would
raise the number, but only by showing the model the exam paper: it would no longer measure anything.

</details>
"""

# %% [markdown] slide="Quiz: whose mean?" put="all"
r"""
**4.** A pipeline of a scaler and a model was fitted on `X_train`. You call `predict(X_test)`. Which
mean does the scaler subtract?

- **A.** That of `X_test`
- **B.** That of `X_train`
- **C.** That of both together
- **D.** None: scaling is only for training.

<details><summary>Show the answer</summary>

**B.** The weights were learnt in the training set's units, so new rows must be put in those units.

With A, a row's prediction would depend on which other rows came with it, and a row by itself would
always become zeros. C would let the test rows influence the model. D would feed raw numbers to
weights that expect standardised ones.

</details>
"""

# %% claim=true
assert boundary(1, 4, np.array([2, -1])) == 4 + 2 * 1 and 4 + np.dot([2, -1], [1, 5]) > 0
assert np.isclose(logit(0.8), np.log(4))
assert np.allclose(fits[1][1].mean_, X_train.mean(axis=0))
assert not StandardScaler().fit_transform(X_test[:1]).any()

# %% [markdown] put="none"
r"""
**Practise:** [exercises for this lesson](exercises/02_decision_boundaries.ipynb).

**Next:** several lines made no errors on the applicants, yet `fit` chose one. What was it trying to
make small? [03 · Cross-entropy](03_cross_entropy.ipynb)
"""
