# %% [markdown]
r"""
# 10 · Calibration and costs

**A model gives someone a 12% chance of diabetes. Can we believe that number, and should the clinic
call them in?**

A probability is a promise: of many people like this one, about twelve in a hundred will turn out to
be positive. First we check whether the model keeps its promises. Then we use them to make the
cheapest decisions, and ask for whom those decisions work.

By the end you will be able to:

- read a reliability diagram, and tell good ranking from good probabilities;
- derive the threshold from the costs of the two errors;
- say what class weights really do;
- work out a test's precision in a new population;
- compare groups of people without claiming more than the data show.

*About 45 minutes, and 10 more for "Going further". You need the metrics of lessons 05 and 06, and
lesson 07's out-of-fold predictions and intervals.*
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.special import expit, logit
from scipy.stats import binomtest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss, log_loss, roc_auc_score
from sklearn.model_selection import cross_val_predict, train_test_split
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from helpers import BLUE, GREY, INK, ORANGE, PURPLE, explore, load, set_style, show

set_style()

# %% [markdown] slide="A probability is a promise about many cases"
r"""
## 1. Does 12% mean 12%?

A forecaster says "a 20% chance of rain", and it rains. Was she wrong? One day cannot tell us. But
we can collect *all* the days on which she said 20%, and see whether it rained on a fifth of them. A
model whose probabilities match the observed rates in this way is **calibrated**.
"""

# %% figure="forecaster" fold=true
# Drawing code: thirty made-up forecasts, sorted by what was promised
fig, ax = plt.subplots(figsize=(8, 2.9))
for row, (promise, wet) in enumerate([(0.2, 2), (0.5, 5), (0.9, 6)]):
    (rain,) = ax.plot(range(wet), [row] * wet, "^", color=ORANGE, markersize=15)
    (dry,) = ax.plot(range(wet, 10), [row] * (10 - wet), "o", color=BLUE, markersize=13)
    verdict = "promise kept" if wet / 10 == promise else "too confident"
    ax.text(9.8, row, f"{wet} of 10: {verdict}", va="center", size=12)
ax.set_yticks(range(3), ["She said 20%", "She said 50%", "She said 90%"], size=12)
ax.set(title="Group the days by the forecast, then count how often it rained", xticks=[],
       xlim=(-0.6, 14.5), ylim=(2.5, -0.5))
ax.spines[:].set_visible(False)
ax.tick_params(length=0)
fig.legend([rain, dry], ["rain", "dry"], loc="outside lower center", ncols=2, markerscale=0.7)
show(fig, "Three rows of ten days. It rained on 2 of the days forecast at 20% and on 5 of those "
          "at 50%, but on only 6 of those at 90%.")

# %% [markdown] only="slide"
r"""
A model is **calibrated** if its probabilities match the observed rates.
"""

# %% [markdown]
r"""
Let us put lesson 05's model to the same test, with a diagnosis of diabetes as the positive class. A
model always looks its best on rows that it was fitted to, so we take out-of-fold probabilities on
the training rows, as in lesson 07. The test set stays shut until our choices are made.
"""

# %%
people = load("diabetes")
measurements = ["hba1c", "age", "bmi", "waist", "systolic", "diastolic", "hdl", "cholesterol",
                "sedentary"]
X, y = people[measurements].to_numpy(), people["diabetes"].to_numpy()
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, stratify=y,
                                                    random_state=42)


def out_of_fold(model: Pipeline, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """As in lesson 07, but with each row's probability in place of its predicted class."""
    return cross_val_predict(model, X, y, cv=5, method="predict_proba")[:, 1]


model = make_pipeline(StandardScaler(), LogisticRegression())
p = out_of_fold(model, X_train, y_train)
print(f"mean probability {p.mean():.3f}, share of positives {y_train.mean():.3f}")

# %% [markdown] slide="A reliability diagram checks the diabetes model"
r"""
On average it is right, but errors in opposite directions could be cancelling. No two people get
quite the same probability, so we group them into **bins**, and compare what was promised in each
bin with what was observed.
"""

# %%
def reliability(y: np.ndarray, p: np.ndarray, bins: int = 10) -> pd.DataFrame:
    """For each bin of probabilities: how many rows, their mean p, and how many were positive."""
    which = pd.cut(p, np.linspace(0, 1, bins + 1), include_lowest=True)
    table = pd.DataFrame({"p": p, "y": y}).groupby(which, observed=True).agg(
        people=("y", "size"), positives=("y", "sum"), promised=("p", "mean"))
    return table.assign(observed=table["positives"] / table["people"]).reset_index(drop=True)


table = reliability(y_train, p)
table.round(2)

# %% [markdown]
r"""
(scikit-learn's `calibration_curve` gives the last two columns.) Some of these bins are small, so
part of any gap is luck. Each observed rate needs an interval. For a plain proportion there is no
need to bootstrap: SciPy has the **Wilson interval**, the range of true rates under which our count
would be unsurprising. Unlike the bootstrap, it stays sensible even for 0 out of 10.
"""

# %%
def interval(hits: int, total: int) -> tuple[float, float]:
    """A 95% interval for the true rate behind `hits` out of `total`."""
    return tuple(binomtest(int(hits), int(total)).proportion_ci(method="wilson"))


for hits, total in [(6, 10), (60, 100), (600, 1000)]:
    print(f"{hits} of {total}:", np.round(interval(hits, total), 2))

# %% [markdown]
r"""
A hundred times the data make the interval about ten times as narrow. Now plot what was observed
against what was promised. This is a **reliability diagram**, and a calibrated model follows its
diagonal.
"""

# %% figure="reliability" fold=true
# Drawing code: the reliability diagram, and how many people each bin holds
ends = np.array([interval(*row) for row in table[["positives", "people"]].to_numpy()])
fig, (diagram, sizes) = plt.subplots(1, 2, figsize=(8, 4.2), width_ratios=[1.35, 1])
diagram.plot([0, 1], [0, 1], ":", color=GREY, linewidth=1.2)
diagram.vlines(table["promised"], *ends.T, color=GREY, linewidth=1.5, label="95% interval")
diagram.plot(table["promised"], table["observed"], "o-", color=INK, linewidth=1.5)
diagram.text(0.03, 0.9, "above: the model\npromises too little", style="italic", va="center")
diagram.text(0.98, 0.3, "below: the model\npromises too much", style="italic", ha="right")
diagram.set(title="p is too low midway, too high at the top", xlim=(0, 1), ylim=(0, 1),
            xlabel="Promised: mean probability in the bin", ylabel="Observed: share with diabetes")
diagram.legend(loc="lower right")
sizes.hist(p, np.linspace(0, 1, 11), color=GREY, edgecolor="white")
sizes.set(title="Most people get a low p", xlabel="Probability p", ylabel="People")
show(fig, "The reliability curve is near the diagonal at low probabilities, clearly above it "
          "between 0.4 and 0.5, and below it in the top bin. Most people are in the lowest bin.")

# %% claim=true
assert len(table) == 10 and abs(p.mean() - y_train.mean()) < 0.002
assert ends[4, 0] > table["promised"][4] + 0.1 and ends[9, 1] < table["promised"][9] - 0.05
assert np.all(abs(table["promised"] - table["observed"])[:3] < 0.04)
assert np.all((table["promised"] > table["observed"])[:2])
assert table["people"][0] > len(p) / 2 and interval(0, 10)[1] > 0.2

# %% [markdown]
r"""
The low probabilities, which most people get, are within a few points of the truth, though a little
high: in the bin that holds our 12%, the model promised «table["promised"][1]:.0%» and we observed
«table["observed"][1]:.0%». Higher up there are two clear faults, each far too large for luck.
In the middle it promises too little: where it said «table["promised"][4]:.0%», we observed
«table["observed"][4]:.0%». At the top it promises too much: where it said
«table["promised"][9]:.0%», we observed only «table["observed"][9]:.0%».

So logistic regression is not calibrated by birthright. It assumes that the log-odds are a straight
line in each feature, and here they are not: the real rate climbs faster than the sigmoid, and then
levels off short of 1.
"""

# %% [markdown] slide="Predict: does the AUC notice bad probabilities?"
r"""
## 2. Ranking is not calibration
"""

# %% [markdown] put="all"
r"""
**Predict.** We spoil the model by tripling every score $z$, so that a probability of 0.12 becomes
«expit(3 * logit(0.12)):.3f» and 0.7 becomes «expit(3 * logit(0.7)):.2f». What happens to its ROC
AUC?

<details><summary>Show the answer</summary>

**Nothing.** The AUC depends only on the *order* of the scores, and tripling them keeps the order.

</details>
"""

# %% [markdown] slide="Three models with exactly the same ranking"
r"""
Here are two ways to spoil the probabilities and keep the order. (`logit` undoes `expit`, and so
gives us back the scores.)
"""

# %%
z = logit(p)
versions = {"as fitted": z, "scores × 3": 3 * z, "scores + 2": z + 2}

# %% figure="same_ranking" fold=true
# Drawing code: a reliability diagram for each version
fig, axes = plt.subplots(1, 3, figsize=(8, 3.4), sharey=True)
faults = ["As fitted", "× 3: too sure of itself", "+ 2: too high"]
for ax, scores, fault in zip(axes, versions.values(), faults, strict=True):
    bins = reliability(y_train, expit(scores), bins=6)
    ax.plot([0, 1], [0, 1], ":", color=GREY, linewidth=1.2)
    ax.plot(bins["promised"], bins["observed"], "o-", color=INK, linewidth=1.5, clip_on=False)
    ax.text(0.04, 0.92, f"AUC {roc_auc_score(y_train, scores):.3f}")
    ax.set(title=fault, xlabel="Promised", xlim=(0, 1), ylim=(0, 1), xticks=[0, 0.5, 1])
axes[0].set_ylabel("Observed")
show(fig, "Three reliability diagrams with the same AUC. With tripled scores the curve is flatter "
          "than the diagonal, and with 2 added to the scores it sags far below it.")

# %% [markdown] slide="Two metrics that judge the probabilities" put="math"
r"""
(These diagrams, and the later ones, use six bins.) Tripling pushes people out towards 0 and 1, so
the diagram is nearly flat across its middle. Adding 2 raises every promise, so the curve sags. The
AUC sees neither.

To catch such faults with a single number, we need a metric that looks at the probabilities
themselves. You know one already: the **log loss** is lesson 03's cost. The other is the **Brier
score**, which is their mean squared error. For both, lower is better.

$$\text{log loss} = -\frac1m \sum_i \big[\, y_i \log p_i + (1 - y_i) \log (1 - p_i) \,\big]$$

$$\text{Brier score} = \frac1m \sum_i (p_i - y_i)^2$$

Take three people with $p = 0.9, 0.2, 0.6$ and labels $1, 0, 0$. Their Brier score is
$(0.1^2 + 0.2^2 + 0.6^2) / 3 \approx «(0.1**2 + 0.2**2 + 0.6**2) / 3:.3f»$. (Lesson 03 rejected
squared error because it is hard to *minimise* through a sigmoid. That is no objection to
*measuring* with it.)
"""

# %%
def brier(y: np.ndarray, p: np.ndarray) -> float:
    return np.mean((p - y) ** 2)


np.isclose(brier(y_train, p), brier_score_loss(y_train, p)).item()

# %% [markdown] slide="Both metrics reward an honest probability" put="math"
r"""
Could a model gain by exaggerating? Suppose that a person's true chance is $q$, and the model says
$p$. With chance $q$ the label is 1, and otherwise it is 0, so on average:

$$
\begin{aligned}
\text{mean } (p - y)^2 &= q\,(p - 1)^2 + (1 - q)\,p^2 && \text{true chance } q \text{, stated } p \\
&= q p^2 - 2 q p + q + p^2 - q p^2 && \text{multiply out} \\
&= p^2 - 2 q p + q^2 + q - q^2 && \text{cancel; add and subtract } q^2 \\
&= (p - q)^2 + q\,(1 - q) && \text{smallest when } p = q
\end{aligned}
$$

The best policy is to tell the truth. A metric with this property is called **proper**, and the log
loss is proper too. The term $q\,(1 - q)$ is the part that no honesty can remove, which is why even
the true chances do not earn a Brier score of 0. To know what counts as good, compare with a
baseline that gives everybody the prevalence.
"""

# %% [markdown] only="slide"
r"""
The Brier score is lowest for the true chance: it is **proper**. So is the log loss.
"""

# %% slide="Good probabilities need ranking and calibration" put="output"
judged = versions | {"always the prevalence": np.full(len(p), logit(y_train.mean()))}
marks = pd.DataFrame({
    name: {"AUC": roc_auc_score(y_train, scores), "Brier score": brier(y_train, expit(scores)),
           "log loss": log_loss(y_train, expit(scores))}
    for name, scores in judged.items()
}).T
marks.round(3)

# %% claim=true
assert np.ptp(marks["AUC"].iloc[:3]) < 1e-12 and marks["AUC"].iloc[3] == 0.5
assert marks["Brier score"].idxmin() == marks["log loss"].idxmin() == "as fitted"
assert marks["log loss"].iloc[1] > marks["log loss"].iloc[3]
assert marks["Brier score"].iloc[1] < marks["Brier score"].iloc[3]

# %% [markdown]
r"""
Both metrics prefer the unspoilt model. They disagree about how bad overconfidence is. One row can
add at most 1 to the Brier sum, but any amount to the log loss, which rates the tripled scores
*worse than the baseline*.

Now look at that baseline. It promises «y_train.mean():.1%» to everyone, and «y_train.mean():.1%»
are positive. It is perfectly calibrated, and useless. So a model needs two separate virtues: to
**rank** people well, and to be **calibrated**. The AUC measures the first, the diagram shows the
second, and these two metrics mix both. Poor calibration can often be mended afterwards, as "Going
further" shows. Poor ranking needs a better model.
"""

# %% [markdown] only="slide"
r"""
The last row is perfectly calibrated, and useless.
"""

# %% [markdown] slide="Each decision has an expected cost"
r"""
## 3. The cheapest threshold

Should the clinic call in the person at 12%? That depends on what mistakes cost. Suppose that a
false alarm, which wastes an appointment, costs $c_{FP} = 1$, and that a missed case is nine times
as bad: $c_{FN} = 9$. Right decisions cost nothing. (These are costs in the everyday sense, not the
training cost $J$. We made them up: real ones are a judgement for clinicians and patients.)

Imagine 100 people at 12%. Call them all in, and we raise 88 false alarms, at a cost of 88. Leave
them all, and we miss 12 cases, at a cost of 108. So we should **call them in, although they
probably do not have diabetes**.
"""

# %% [markdown] only="slide"
r"""
A false alarm costs $c_{FP} = 1$, and a missed case costs $c_{FN} = 9$.
"""

# %% figure="expected_costs" fold=true
# Drawing code: the expected cost of each decision
chance = np.linspace(0, 0.3, 61)
fig, ax = plt.subplots(figsize=(8, 3.7))
ax.plot(chance, 9 * chance, "--", color=BLUE)
ax.plot(chance, 1 - chance, color=ORANGE)
ax.text(0.225, 2.2, "leave them: p × 9", color=BLUE, ha="right", weight="bold")
ax.text(0.298, 0.85, "call them in: (1 − p) × 1", color=ORANGE, ha="right", weight="bold")
ax.axvline(0.1, color=INK, linewidth=1.2)
ax.axvspan(0.1, 0.3, color=ORANGE, alpha=0.07, linewidth=0)
ax.text(0.097, 2.5, "leaving is cheaper", ha="right", style="italic")
ax.text(0.103, 2.5, "calling is cheaper", style="italic")
ax.plot(0.1, 0.9, "o", color=INK, markersize=8)
ax.set(title="The threshold is where the two expected costs cross", xlim=(0, 0.3), ylim=(0, 2.8),
       xlabel="Probability of diabetes p", ylabel="Expected cost per person")
show(fig, "The expected cost of leaving someone rises steeply with p, and that of calling them in "
          "falls gently. The two lines cross at a probability of 0.1.")

# %% [markdown] slide="The two costs fix the threshold" put="math"
r"""
In general, flagging someone is a mistake with probability $1 - p$, and leaving them is a mistake
with probability $p$. Multiply each by its price to get the **expected cost** of that decision. We
should flag when flagging is cheaper:

$$
\begin{aligned}
(1 - p)\, c_{FP} &< p\, c_{FN} && \text{flagging costs less than leaving} \\
c_{FP} &< p\, c_{FP} + p\, c_{FN} && \text{add } p\, c_{FP} \text{ to both sides} \\
p &> \frac{c_{FP}}{c_{FP} + c_{FN}} && \text{divide by } c_{FP} + c_{FN}
\end{aligned}
$$

That fraction is the threshold $t$. Only the *ratio* of the costs matters, and 9 to 1 gives
$t = 1 / 10$. The prevalence does not appear, because a calibrated $p$ has allowed for it already.
And the default of 0.5 turns out to be no neutral choice: it declares that both errors are equally
bad.
"""

# %% [markdown] only="slide"
r"""
Costs of 9 to 1 give $t = 0.1$. The default of 0.5 says that both errors are equally bad.
"""

# %%
def cheapest_threshold(cost_fp: float, cost_fn: float) -> float:
    return cost_fp / (cost_fp + cost_fn)


def errors(y: np.ndarray, p: np.ndarray, threshold: float) -> tuple[int, int]:
    """The numbers of false alarms and of missed cases."""
    return np.sum((p > threshold) & (y == 0)), np.sum((p <= threshold) & (y == 1))

# %% [markdown] slide="Theory comes close to the best; 0.5 costs double"
r"""
The derivation trusted $p$, and we know that ours is imperfect. So let us also try every threshold
on the out-of-fold probabilities, and add up the bill.
"""

# %% put="output"
thresholds = np.arange(1, 100) / 100
counts = np.array([errors(y_train, p, t) for t in thresholds])
best = thresholds[np.argmin(counts @ [1, 9])]

choices = {"the default": 0.5, "from the formula": cheapest_threshold(1, 9), "best of all": best}
bill = pd.DataFrame([(t, *errors(y_train, p, t)) for t in choices.values()], index=choices,
                    columns=["threshold", "false alarms", "missed"])
bill["cost at 9 to 1"] = bill["false alarms"] + 9 * bill["missed"]
bill

# %% claim=true
assert 1.9 < bill.iloc[0, 3] / bill.iloc[1, 3] < 2.1 and bill.iloc[2, 3] < bill.iloc[1, 3]
assert bill.iloc[0, 1:3].sum() < bill.iloc[1, 1:3].sum() and best > 0.12

# %% [markdown] slide="The dearer a miss, the lower the threshold"
r"""
The formula, which looked at no data, halves the bill: «bill.iloc[1, 3]:,» against
«bill.iloc[0, 3]:,». It does so by making *more* errors, but cheaper ones. Searching finds
«bill.iloc[2, 3]:,» at a threshold of «best», which saves a further
«1 - bill.iloc[2, 3] / bill.iloc[1, 3]:.0%».

**Try:** slide the cost of a miss from end to end. Where do formula and search disagree most?
"""

# %% figure="cost_explorer" fold=true
# Explorer: the cost ratio against the best threshold
ratios = [0.5, 1, 1.5, 2, 3, 4, 5, 7, 9, 12, 15, 19, 24, 32, 49]
fig, (left, right) = plt.subplots(1, 2, figsize=(8, 4.1), width_ratios=[1.25, 1])
(curve,) = left.plot([], [], color=INK)
formula_style = {"marker": "D", "color": PURPLE, "markerfacecolor": "white", "markersize": 8}
(by_search,) = left.plot([], [], "o", color=INK, markersize=10)
(by_formula,) = left.plot([], [], linestyle="", **formula_style)
left.set(xlabel="Threshold t", ylabel="Cost, as a multiple of the lowest", xlim=(0, 0.8),
         ylim=(0.9, 3))
searched = [thresholds[np.argmin(counts @ [1, ratio])] for ratio in ratios]
right.plot(np.log(ratios), searched, color=INK, linewidth=1.5)
right.plot(np.log(ratios), cheapest_threshold(1, np.array(ratios)), "--", color=PURPLE)
(now_search,) = right.plot([], [], "o", color=INK, markersize=10, label="best out of fold")
(now_formula,) = right.plot([], [], "--", label="the formula", **formula_style)
right.set_xticks(np.log([0.5, 1, 2, 4, 9, 19, 49]), ["0.5", "1", "2", "4", "9", "19", "49"])
right.set(xlabel="Cost of a miss, in false alarms", ylabel="Threshold t", ylim=(0, 0.8))
right.legend(loc="upper right")


def set_price(cost_of_a_miss: float = 9) -> list[plt.Artist]:
    costs = counts @ [1, cost_of_a_miss]
    found, theory = thresholds[costs.argmin()], cheapest_threshold(1, cost_of_a_miss)
    paid = np.dot(errors(y_train, p, theory), [1, cost_of_a_miss])
    curve.set_data(thresholds, costs / costs.min())
    by_search.set_data([found], [1])
    by_formula.set_data([theory], [paid / costs.min()])
    now_search.set_data([np.log(cost_of_a_miss)], [found])
    now_formula.set_data([np.log(cost_of_a_miss)], [theory])
    return [curve, by_search, by_formula, now_search, now_formula,
            left.set_title(f"Formula costs {paid:,.0f}; the best, {costs.min():,.0f}"),
            right.set_title(f"Formula {theory:.2f}; best {found:.2f}")]


explore(fig, set_price, "When a miss costs nine false alarms, the cost is lowest near the "
        "formula's threshold of 0.1. Both the formula's and the best threshold fall as a miss gets "
        "dearer.", cost_of_a_miss=ratios)

# %% claim=true
assert np.all(np.diff(searched) <= 0) and searched[1] < 0.4
assert np.dot(errors(y_train, p, 0.5), [1, 1]) > 1.1 * (counts @ [1, 1]).min()
assert ratios[np.argmax(abs(searched - cheapest_threshold(1, np.array(ratios))))] <= 1.5
assert np.all(abs(searched - cheapest_threshold(1, np.array(ratios)))[7:] < 0.05)

# %% [markdown]
r"""
**Notice:** the two thresholds are close when a miss is dear, although the valley is then so narrow
that even a small gap costs something. They part when a miss is cheap. At 1
to 1 the formula says 0.5, but the best threshold is «searched[1]».

The reliability diagram told us so. People who were promised «table["promised"][4]:.0%» had diabetes
«table["observed"][4]:.0%» of the time, so even at equal costs they should be flagged. **The formula
is as good as the calibration near the threshold.** The small gap at 9 to 1 fits the slightly high
promises at the low end. But part of any gap is luck, since the search keeps whichever threshold
happened to do best on these rows.

For our person at 12%, then, it is a close call: the formula says yes, and the search says no. Near
the threshold both decisions cost about the same, so little hangs on it. What matters is not to use
0.5.
"""

# %% [markdown] slide="Class weights: count each positive several times" put="math"
r"""
## 4. Class weights, or a new threshold?

There is another popular way to make a model care about a rare class. A **class weight** $r$ counts
each positive row $r$ times in the training cost. With `class_weight="balanced"`, scikit-learn makes
both classes count equally in all, so that a positive counts as
$r = «np.sum(y_train == 0)» / «y_train.sum()» \approx «np.sum(y_train == 0) / y_train.sum():.1f»$
negatives.

What does the model then learn? Take a group of similar people, of whom a share $q$ are positive.
The fit now sees $r\,q$ positives for every $1 - q$ negatives, and aims its probability $p$ at that:

$$
\begin{aligned}
\frac{p}{1 - p} &= r \cdot \frac{q}{1 - q} && \text{true chance } q \text{, positives counted } r
  \text{ times} \\
z &= \log r + \log \frac{q}{1 - q} && \text{take logarithms: every score gains } \log r \\
p > \tfrac12 &\iff r\,q > 1 - q && \text{the odds are above 1} \\
&\iff q > \frac{1}{1 + r} && \text{add } q \text{, and divide by } 1 + r
\end{aligned}
$$

The last line is our threshold for costs of $r$ to 1. **A class weight is a moved threshold in
disguise.** It gets there by adding a constant to every score, which is one of the ways in which we
spoilt the model in section 2. For balanced weights, $1 / (1 + r)$ is just the prevalence.
"""

# %% [markdown] only="slide"
r"""
That is the threshold for costs of $r$ to 1, in disguise.
"""

# %%
balanced = make_pipeline(StandardScaler(), LogisticRegression(class_weight="balanced"))
p_balanced = out_of_fold(balanced, X_train, y_train)

agree = np.mean((p_balanced > 0.5) == (p > y_train.mean()))
print(f"balanced at 0.5 and plain at {y_train.mean():.3f} agree on {agree:.1%} of people")

# %% slide="Similar decisions, with worse probabilities" figure="class_weights" fold=true
# Drawing code: the two models' probabilities, and their reliability
fig, (left, right) = plt.subplots(1, 2)
left.plot(p, p_balanced, ".", color=GREY, markersize=3, alpha=0.4)
left.axhline(0.5, color=PURPLE, linestyle="--", linewidth=1.2)
left.axvline(y_train.mean(), color=INK, linewidth=1.2)
left.text(0.98, 0.56, "both flag", ha="right", style="italic")
left.annotate("neither flags", (0.07, 0.15), (0.3, 0.12), style="italic",
              arrowprops={"arrowstyle": "->", "color": GREY})
left.set(title=f"The same decision for {agree:.0%}", xlim=(0, 1), ylim=(0, 1),
         xlabel="Plain model's p", ylabel="Balanced model's p")
right.plot([0, 1], [0, 1], ":", color=GREY, linewidth=1.2)
for chances, style, color, name in [(p, "o-", INK, "plain"),
                                    (p_balanced, "D--", PURPLE, "balanced")]:
    bins = reliability(y_train, chances, bins=6)
    right.plot(bins["promised"], bins["observed"], style, color=color, linewidth=1.5, label=name)
right.set(title="Balanced promises too much", xlabel="Promised", ylabel="Observed", xlim=(0, 1),
          ylim=(0, 1))
right.legend(loc="upper left")
show(fig, "The balanced model's probabilities rise with the plain model's, and pass 0.5 where "
          "those pass the prevalence. Its reliability curve lies well below the diagonal.")

# %% claim=true
assert agree > 0.97 and np.all(bins["promised"] > bins["observed"])

# %% [markdown] slide="On the test set, moving the threshold is enough"
r"""
On the left, each dot is a person and the two lines are the two thresholds. The agreement is close
but not perfect, because a model of slightly the wrong shape also tilts a little when the rows are
reweighted. We choose the plain model with the formula's threshold.

It is time to open the test set and report, with the alternatives beside it for comparison.
"""

# %% put="output"
p_test = model.fit(X_train, y_train).predict_proba(X_test)[:, 1]
p_test_balanced = balanced.fit(X_train, y_train).predict_proba(X_test)[:, 1]
tested = {"plain, t = 0.5": (p_test, 0.5), "plain, t = 0.1": (p_test, 0.1),
          "balanced, t = 0.5": (p_test_balanced, 0.5), "balanced, t = 0.1": (p_test_balanced, 0.1)}
report = pd.DataFrame([
    (np.dot(errors(y_test, chances, t), [1, 9]), chances.mean(), brier(y_test, chances),
     roc_auc_score(y_test, chances))
    for chances, t in tested.values()
], index=tested, columns=["cost at 9 to 1", "mean p", "Brier score", "AUC"])
report.round(3)

# %% claim=true
assert abs(report.iloc[1, 0] - report.iloc[2, 0]) < 9 and report.iloc[0, 0] > 2 * report.iloc[1, 0]
assert report.iloc[3, 0] > 1.5 * report.iloc[1, 0] and np.ptp(report["AUC"]) < 0.005
assert report.iloc[2, 2] > report.iloc[1, 2] and abs(p_test.mean() - y_test.mean()) < 0.005

# %% [markdown]
r"""
The two middle rows cost almost the same. That is a coincidence: balancing knows nothing of our
costs. It acts like a threshold at the prevalence, which happens to be near our 0.1.

The AUC barely moves. But balancing takes the mean
probability from «p_test.mean():.3f» to «p_test_balanced.mean():.3f», when «y_test.mean():.1%» of
these people have diabetes. Its numbers can no longer be quoted to a patient, nor fed to our
formula: the last row allows for the costs twice, and pays for it. Copying the rare rows, or
discarding common ones, has much the same effect as a weight.

So fit the probabilities first, and decide second. When the costs change, you change one number, and
refit nothing.
"""

# %% [markdown] only="slide"
r"""
The prevalence is «y_test.mean():.3f». Fit honest probabilities first, and decide second.
"""

# %% [markdown] slide="Predict: the same test, where diabetes is rare"
r"""
## 5. The same test in another population

With its threshold fixed, our model is a yes-or-no test, and two rates describe it.
"""

# %%
false_alarms, missed = errors(y_test, p_test, 0.1)
tpr, fpr = 1 - missed / np.sum(y_test == 1), false_alarms / np.sum(y_test == 0)
print(f"recall (TPR) {tpr:.3f}, false-positive rate {fpr:.3f}")

# %% [markdown] put="all"
r"""
**Predict.** At $t = 0.1$ our model flags «tpr:.0%» of the people with diabetes, and «fpr:.0%» of
the rest. Suppose that it does the same in a town where only 2% have diabetes. Someone there is
flagged. Is their chance of having it nearer to 90%, 50% or 10%?

<details><summary>Show the answer</summary>

**10%.** Of 1,000 people, 20 have diabetes and about «20 * tpr:.0f» of them are flagged. But so are
about «980 * fpr:.0f» of the other 980. That makes «20 * tpr:.0f» real cases among
«round(20 * tpr) + round(980 * fpr)» flags.

</details>
"""

# %% [markdown] slide="Bayes' rule gives precision at any prevalence" put="math"
r"""
Lesson 06 linked precision to TPR and FPR through the numbers of positives and negatives. Let us do
the same with shares of the population, writing $\pi$ for the prevalence:

$$
\begin{aligned}
\text{true positives} &= \pi \cdot \text{TPR} && \text{a share } \pi \text{ have it} \\
\text{false positives} &= (1 - \pi) \cdot \text{FPR} && \text{the rest do not} \\
\text{precision} &= \frac{\pi \cdot \text{TPR}}{\pi \cdot \text{TPR} + (1 - \pi) \cdot \text{FPR}}
  && \text{true flags over all flags}
\end{aligned}
$$

This is **Bayes' rule**. It turns "how often is a case flagged?" into "how often is a flag a case?".
Divide the first line by the second, and it takes a form that you can do in your head:

$$\text{odds after a flag} = \frac{\pi}{1 - \pi} \times \frac{\text{TPR}}{\text{FPR}}$$

A flag multiplies the odds by TPR / FPR, called the **likelihood ratio**, which for us is
«tpr / fpr:.1f». The town's odds of 2 to 98, or 1 to 49, become «tpr / fpr:.1f» to 49: higher, but
still long.
"""

# %%
def precision_at(prevalence: np.ndarray | float, tpr: float, fpr: float) -> np.ndarray | float:
    return prevalence * tpr / (prevalence * tpr + (1 - prevalence) * fpr)


for prevalence in [0.02, y_test.mean(), 0.5]:
    print(f"prevalence {prevalence:5.1%}: precision {precision_at(prevalence, tpr, fpr):.2f}")
print(f"counted in the test set:    {y_test[p_test > 0.1].mean():.2f}")

# %% claim=true
assert np.isclose(precision_at(y_test.mean(), tpr, fpr), y_test[p_test > 0.1].mean())
assert 0.05 < precision_at(0.02, tpr, fpr) < 0.1

# %% [markdown] slide="A move to a new population changes the promises"
r"""
At the test set's own prevalence, the formula returns the precision that we count there, as it must.

Two cautions. In that town, flagged people have a chance of «precision_at(0.02, tpr, fpr):.0%» on
average, although the model told every one of them more than 10%. So calibration belongs to a model
*and a population*, and must be checked again after a move. And we supposed that TPR and FPR travel
unchanged. They do only if the cases there resemble our cases, and the others resemble our others.
The next section shows how badly that can fail.
"""

# %% [markdown] only="slide"
r"""
- At a prevalence of «y_test.mean():.0%», the precision is
  «precision_at(y_test.mean(), tpr, fpr):.2f». At 2%, it is «precision_at(0.02, tpr, fpr):.2f».
- Yet the model told every flagged person more than 0.1: calibration does not travel.
- We supposed that TPR and FPR do. Is that safe?
"""

# %% [markdown] slide="Does it work equally well for everyone?"
r"""
## 6. Does it work for everyone?

An overall recall of «tpr:.0%» could hide a group whose cases are mostly missed. The model never
sees sex or ethnicity, but that guarantees nothing, since its features can differ between groups. We
have to look.

Recall is a share of a group's *cases*, and the test set has only «y_test.sum()» cases to divide up.
So we use out-of-fold predictions on all «len(y):,» rows. That is fair here because we are tuning
nothing: the threshold of 0.1 came from the costs.
"""

# %% [markdown] only="slide"
r"""
- An overall recall of «tpr:.0%» could hide a group whose cases are missed.
- Leaving sex and ethnicity out of the model guarantees nothing.
- The test set has only «y_test.sum()» cases, so use out-of-fold predictions on all «len(y):,» rows.
- Give every rate its interval.
"""

# %%
flagged = out_of_fold(model, X, y) > 0.1
audit = pd.DataFrame({"cases": y, "flagged": flagged, "found": flagged & (y == 1)})
band = pd.cut(people["age"], [20, 44, 64, 80], labels=["Age 21-44", "Age 45-64", "Age 65+"])
ethnicity = people["ethnicity"].replace("Other Race - Including Multi-Racial",
                                        "Other or multiracial")

groups = pd.concat([audit.groupby(by).sum() for by in [people["sex"], band, ethnicity]])
groups["recall"] = groups["found"] / groups["cases"]
groups["precision"] = groups["found"] / groups["flagged"]
groups.round(2)

# %% slide="The clearest gap in recall is by age" figure="subgroups" fold=true
# Drawing code: recall and precision in each group, with Wilson intervals
places = np.array([0, 1, 2.6, 3.6, 4.6, 6.2, 7.2, 8.2, 9.2, 10.2, 11.2])
fig, axes = plt.subplots(1, 2, figsize=(8, 4.5), sharey=True)
panels = [("recall", "cases", (0.35, 1.02)), ("precision", "flagged", (0.12, 0.79))]
for ax, (metric, out_of, limits) in zip(axes, panels, strict=True):
    spans = np.array([interval(*row) for row in groups[["found", out_of]].to_numpy()])
    ax.axvline(audit["found"].sum() / audit[out_of].sum(), color=GREY, linewidth=1, linestyle=":")
    ax.hlines(places, *spans.T, color=INK, linewidth=1.6)
    ax.plot(groups[metric], places, "o", color=INK)
    for divide in [1.8, 5.4]:
        ax.axhline(divide, color=GREY, linewidth=0.5)
    ax.set(xlabel=f"{metric.capitalize()}, with 95% interval\n(dotted: everyone)", xlim=limits)
axes[0].set_yticks(places, [f"{name} ({cases} cases)" for name, cases in groups["cases"].items()])
axes[0].invert_yaxis()
fig.suptitle("At a threshold of 0.1, recall is far lower under 45")
show(fig, "Recall and precision for diabetes by sex, age and ethnicity, with intervals. Recall for "
          "ages 21 to 44 is far below the other ages. The other gaps in recall are much smaller, "
          "and the smallest groups have wide intervals.")

# %% [markdown] slide="To compare two groups, put an interval on the gap"
r"""
On all these rows the recall is «flagged[y == 1].mean():.0%», which is the dotted line on the left.
Each bar is a Wilson interval, and shows how well we know *one* group's rate. Two bars that do not
overlap indicate a difference, but two that overlap do not rule one out. As in lesson 07, the thing
to bootstrap is the gap itself. There is a short cut. Redrawing one of a group's cases is like
tossing a coin whose chance of "found" is the group's recall, and NumPy's `binomial` tosses many
such coins and returns the count.
"""

# %%
def gap_interval(hits: np.ndarray, totals: np.ndarray) -> np.ndarray:
    """A 95% bootstrap interval for one group's rate minus another's. Each argument is a pair."""
    redrawn = np.random.default_rng(0).binomial(totals, hits / totals, size=(20_000, 2)) / totals
    return np.percentile(redrawn[:, 0] - redrawn[:, 1], [2.5, 97.5])

# %% put="output"
gaps = pd.DataFrame(index=["gap in recall", "low", "high"])
for pair in [["Age 45-64", "Age 21-44"], ["Male", "Female"],
             ["Non-Hispanic Black", "Non-Hispanic Asian"]]:
    found, cases = groups.loc[pair, ["found", "cases"]].to_numpy().T
    gaps[" − ".join(pair)] = [np.subtract(*(found / cases)), *gap_interval(found, cases)]
gaps.T.round(3)

# %% [markdown] only="slide"
r"""
The last pair was picked *after* looking, from 15 possible pairs. Its interval does not allow for
that.
"""

# %% claim=true
assert gap_interval(*groups.iloc[2:4][["found", "flagged"]].to_numpy().T)[1] < 0
assert gaps.iloc[1, 0] > 0.15 and 0 < gaps.iloc[1, 1] < 0.01 and 0 < gaps.iloc[1, 2] < 0.03
assert 0.45 < groups.loc["Age 21-44", "recall"] < 0.6
assert groups["recall"].iloc[5:].idxmax() == "Non-Hispanic Black"
assert set(groups["recall"].iloc[5:].nsmallest(2).index) == {"Non-Hispanic Asian",
                                                             "Other or multiracial"}
assert groups["cases"].idxmin() == "Other or multiracial" and ethnicity.nunique() == 6
assert interval(*groups.loc["Mexican American", ["found", "flagged"]])[0] > interval(
    *groups.loc["Non-Hispanic White", ["found", "flagged"]])[1]
assert gap_interval(*groups.iloc[:2][["found", "flagged"]].to_numpy().T).prod() < 0
assert flagged[(band == "Age 65+") & (y == 0)].mean() > 0.5
assert __import__("scipy.stats").stats.chi2_contingency(
    pd.crosstab(ethnicity[flagged], y[flagged])).pvalue < 0.02

# %% [markdown] slide="Say what the intervals support, and no more"
r"""
The three comparisons deserve three different tones of voice.

**Age: a large gap, beyond reasonable doubt.** The model finds
«groups.loc["Age 21-44", "found"]» of the «groups.loc["Age 21-44", "cases"]» cases under 45. Its
recall there is between «100 * gaps.iloc[1, 0]:.0f» and «100 * gaps.iloc[2, 0]:.0f» points lower
than at 45 to 64, and its precision is lower too.
The recall has a plain mechanism: age is a feature, so a younger person needs worse
measurements to reach the same threshold. The oldest pay in the other coin: of those with no
diagnosis, «flagged[(band == "Age 65+") & (y == 0)].mean():.0%» are flagged. So TPR and FPR did
not even travel between age bands, and a clinic for young adults should not expect our overall
figures.

**Sex: a hint.** Recall is «100 * gaps.iloc[0, 1]:.0f» points higher for men, with an interval that
only just clears zero. The true gap might be negligible, or about «100 * gaps.iloc[2, 1]:.0f»
points. For precision, the data do not settle even the direction.

**Ethnicity: questions for new data.** The interval for the gap between the Black and Asian groups'
recall excludes zero. But we picked that pair *because* it looked far apart, from 15 possible pairs,
and among so many comparisons it is easy for one to clear zero by luck. The evidence is stronger for
precision: the Mexican American group's interval lies wholly above the White group's, and the six
groups differ by more than luck would easily explain. Both gaps deserve a follow-up. And we have
not shown that the groups are served equally: with «groups["cases"].min()» cases, the smallest
group's recall is compatible with anything from
«interval(*groups.loc["Other or multiracial", ["found", "cases"]])[0]:.2f» to
«interval(*groups.loc["Other or multiracial", ["found", "cases"]])[1]:.2f».

Some doubts are in no interval. The intervals treat the fitted models as fixed, and the rows as a
simple random sample, which this survey is not. The groups are broad survey categories that differ
in age and much else, so a gap does not tell us its cause. And our label is a *reported diagnosis*.
Of the «np.sum(flagged & (y == 0))» "false alarms",
«np.sum(flagged & (y == 0) & (people["hba1c"] >= 6.5))»
have an HbA1c of 6.5 or more, which is in the diabetic range. A group with less access to diagnosis
would show a lower precision even if the model were right about them.

What to do about a gap is not a statistical question. A lower threshold for the young would find
more of their cases, and raise more false alarms among them. The audit's job is to put that choice
in front of the people who must make it.
"""

# %% [markdown] only="slide"
r"""
- **Age:** a large gap in recall, beyond reasonable doubt.
- **Sex:** a hint. The gap might be negligible, or «100 * gaps.iloc[2, 1]:.0f» points.
- **Ethnicity:** gaps worth checking on new data. Equality is not shown either.
- No interval tells us the *cause* of a gap.
- The label is a diagnosis, so some "false alarms" may be undiagnosed cases.
"""

# %% claim=true
assert model[-1].coef_[0, measurements.index("age")] > 0

# %% [markdown] slide="Going further: learn a map from scores to probabilities"
r"""
## Going further: recalibration

If the ranking is good and the probabilities are not, keep the model and add a second, tiny one that
maps its scores to better probabilities. This is **recalibration**. The map must be learnt from
scores on rows that the first model was *not* fitted to, or it would learn to trust an overfitted
model.
"""

# %% [markdown] put="all"
r"""
- **Sigmoid** (or Platt) scaling fits $p = \sigma(a z + b)$ to held-out scores $z$. It can undo a
  stretch and a shift, and needs few rows.
- **Isotonic** regression fits any staircase that never goes down. It can undo a bend too, but it
  tends to overfit with fewer than about a thousand rows.
"""

# %% [markdown]
r"""
The first is just a logistic regression whose only feature is the score. Give it our spoilt scores,
and it should discover what we did to them.
"""

# %%
maps = {}
for name, scores in versions.items():
    platt = LogisticRegression(C=np.inf, solver="newton-cholesky").fit(scores[:, None], y_train)
    maps[name] = {"a": platt.coef_[0, 0], "b": platt.intercept_[0]}
maps = pd.DataFrame(maps).T
maps.round(2)

# %% claim=true
assert np.allclose(maps, [[1, 0], [1 / 3, 0], [1, -2]], atol=0.06)

# %% [markdown] slide="Each kind of map mends its own kind of fault"
r"""
It divides the tripled scores by about 3, and takes about 2 from the shifted ones. It leaves the
original almost alone, with $a \approx 1$ and $b \approx 0$, since logistic regression has already
chosen the best stretch and shift. Our model's fault is a bend, so it needs the staircase.

`CalibratedClassifierCV` does the bookkeeping. With `ensemble=False` it learns the map from
out-of-fold scores, and refits the model on all the rows that it was given. To judge the result
honestly, we cross-validate the whole thing.
"""

# %%
from sklearn.calibration import CalibratedClassifierCV

staircase = CalibratedClassifierCV(model, method="isotonic", cv=3, ensemble=False)
p_isotonic = out_of_fold(staircase, X_train, y_train)
smoothed = CalibratedClassifierCV(balanced, method="sigmoid", cv=3, ensemble=False)
p_sigmoid = out_of_fold(smoothed, X_train, y_train)

# %% figure="recalibration" fold=true
# Drawing code: reliability before and after recalibration
fig, axes = plt.subplots(1, 2, sharey=True)
repairs = {"Sigmoid, on the balanced model": (p_balanced, p_sigmoid),
           "Isotonic, on the plain model": (p, p_isotonic)}
for ax, (title, (before, after)) in zip(axes, repairs.items(), strict=True):
    ax.plot([0, 1], [0, 1], ":", color=GREY, linewidth=1.2)
    for chances, style, color, name in [(before, "D--", PURPLE, "before"),
                                        (after, "o-", INK, "after")]:
        bins = reliability(y_train, chances, bins=6)
        ax.plot(bins["promised"], bins["observed"], style, color=color, linewidth=1.5, label=name)
    ax.set(xlabel="Promised", xlim=(0, 1), ylim=(0, 1))
    ax.set_title(title, weight="normal")
fig.suptitle("A sigmoid removes a shift, but it takes a staircase to remove a bend")
axes[0].set_ylabel("Observed")
axes[0].legend(loc="upper left")
show(fig, "Sigmoid scaling lifts the balanced model's curve back to the diagonal, with a bend "
          "left in it. Isotonic regression brings the plain model's curve closer to the diagonal.")

# %% slide="Recalibrated, the formula's thresholds work better" put="output"
repaired = pd.DataFrame([
    (brier(y_train, chances), log_loss(y_train, chances),
     *(np.dot(errors(y_train, chances, cheapest_threshold(1, r)), [1, r]) for r in (1, 9)))
    for chances in [p_balanced, p_sigmoid, p, p_isotonic]
], index=["balanced", "balanced + sigmoid", "plain", "plain + isotonic"],
   columns=["Brier score", "log loss", "cost, 1 to 1", "cost, 9 to 1"])
repaired.round(3)

# %% claim=true
assert np.all(repaired.iloc[1] < repaired.iloc[0])
assert np.all((repaired.iloc[3] < repaired.iloc[2]).iloc[[0, 2, 3]])
assert (counts @ [1, 1]).min() < repaired.iloc[3, 2]
assert np.any(p_isotonic == 0) and repaired.iloc[:, 3].argmin() == 1

# %% [markdown]
r"""
Each cost is at the formula's threshold, with no search. The sigmoid undoes the damage of
balancing, although it leaves the bend. (At 9 to 1 that row is even the cheapest. Before switching
to it, you would want lesson 07's paired bootstrap.)
The staircase improves the plain model's Brier score a little, and at equal costs it brings the bill
down from «repaired.iloc[2, 2]» to «repaired.iloc[3, 2]», part of the way to the
«(counts @ [1, 1]).min()» that searching found. What helps the formula is calibration
*near the threshold in use*, and the bend is worst around 0.5.

The staircase has a vice, though. Its lowest step gives «np.sum(p_isotonic == 0)» people a
probability of exactly 0, a promise that no finite sample can justify, and one that the log loss
punishes savagely when it is broken. Recalibration is another fitted model: check it like one.
"""

# %% [markdown] slide="Recap"
r"""
## Recap
"""

# %% [markdown] put="all"
r"""
- Calibrated probabilities match observed rates. The AUC cannot see this; a reliability diagram can.
- With calibrated probabilities, the cheapest threshold is $c_{FP} / (c_{FP} + c_{FN})$.
- Class weights move the threshold in disguise, and spoil the probabilities.
- A flag multiplies the odds by TPR / FPR, so precision depends on the prevalence.
- Check each group, with intervals. A wide interval shows neither a gap nor equality.
"""

# %% [markdown]
r"""
## Quiz
"""

# %% [markdown] slide="Quiz: halve the probabilities" put="all"
r"""
**1.** You halve every probability of a well-calibrated model. On plenty of fresh data, what
happens?

- **A.** The AUC and the Brier score both get worse.
- **B.** The AUC stays the same, and the Brier score gets worse.
- **C.** The AUC halves, and the Brier score stays the same.
- **D.** Neither changes.

<details><summary>Show the answer</summary>

**B.** The order is unchanged, but the promises are now too low.

A and C suppose that the AUC looks at the values, when it sees only their order. C and D suppose
that the Brier score ignores them; but it is proper, so any move away from the true probabilities
makes it worse.

</details>
"""

# %% [markdown] slide="Quiz: choose the threshold" put="all"
r"""
**2.** Spam is the positive class. Deleting a wanted email is 19 times as bad as letting a spam
through. With calibrated probabilities, which threshold is cheapest?

- **A.** 0.05
- **B.** 0.5
- **C.** It depends on how common spam is.
- **D.** 0.95

<details><summary>Show the answer</summary>

**D.** Deleting a wanted email is a false positive, so $t = 19 / (19 + 1)$.

A swaps the two costs, and would delete everything remotely suspicious. B is right only for equal
costs. C forgets that a calibrated probability already allows for how common spam is.

</details>
"""

# %% [markdown] slide="Quiz: a positive result" put="all"
r"""
**3.** A test has a recall of 0.9 and a false-positive rate of 0.1. One person in ten has the
condition. What share of those flagged have it?

- **A.** 50%
- **B.** 90%
- **C.** 9%
- **D.** 10%

<details><summary>Show the answer</summary>

**A.** Of 100 people, it flags 9 of the 10 who have it, and 9 of the 90 who do not.

B is the recall, which answers the reverse question. C is the share of *everyone* who are true
positives. D is the chance before the test, as if a flag told us nothing.

</details>
"""

# %% [markdown] slide="Quiz: a small group" put="all"
r"""
**4.** A model finds 360 of 400 cases in one group, and 8 of 10 in another. What should you report?

- **A.** It is worse for the second group, by ten points.
- **B.** It is equally good for both, since the intervals overlap.
- **C.** The second group's recall is too uncertain to say; we need more of its cases.
- **D.** Only the overall recall, since the second group is so small.

<details><summary>Show the answer</summary>

**C.** The interval for 8 of 10 runs from «interval(8, 10)[0]:.2f» to «interval(8, 10)[1]:.2f». The
model might be far worse for this group, or a little better.

A treats one case as a finding: one more found, and the rates would be equal. B mistakes a lack of
evidence for evidence of equality. D hides the very thing that a reader needs to know, which is that
the model is all but untested on this group.

</details>
"""

# %% claim=true
assert brier(y_train, p / 2) > brier(y_train, p)
assert roc_auc_score(y_train, p / 2) == roc_auc_score(y_train, p)
assert cheapest_threshold(19, 1) == 0.95 and np.isclose(precision_at(0.1, 0.9, 0.1), 0.5)
assert interval(8, 10)[0] < 0.5 and interval(8, 10)[1] > 360 / 400

# %% [markdown] put="none"
r"""
**Practise:** [exercises for this lesson](exercises/10_calibration_and_costs.ipynb).

**Next:** you now have every piece of an honest workflow. Put them together on a file of your own.
[11 · Your own data](11_your_own_data.ipynb)
"""
