# %% [markdown]
r"""
# 07 · Cross-validation: how not to fool yourself

**Our diabetes model misses too many cases. How can we improve it, and still trust the number that
we report?**

A test set is honest only while it plays no part in your choices. Yet to choose a threshold, or a
model, you need data that the model has not seen. This lesson gets such data out of the training
set, at no cost in rows.

By the end you will be able to:

- cross-validate a model, by hand and with `cross_val_score` and `cross_val_predict`;
- choose a threshold without touching the test set;
- put an interval round a result, and tell a real difference from luck;
- recognise the leaks that make a useless model look excellent.

*About 45 minutes. You need lessons [05](05_diabetes_metrics.ipynb) and
[06](06_thresholds_roc_pr.ipynb).*
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.metrics import confusion_matrix, f1_score, precision_score, recall_score
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from helpers import GREY, INK, PURPLE, load, plot_confusion, set_style, show

set_style()

# %% [markdown]
r"""
## 1. One split is one throw of the dice

Here again are the data, the split and the model of lesson 05. Diabetes is the positive class.
"""

# %%
people = load("diabetes")
measurements = ["hba1c", "age", "bmi", "waist", "systolic", "diastolic", "hdl", "cholesterol",
                "sedentary"]
X, y = people[measurements].to_numpy(), people["diabetes"].to_numpy()
X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=0.3, stratify=y, random_state=42
)
model = make_pipeline(StandardScaler(), LogisticRegression()).fit(X_train, y_train)
first_recall = recall_score(y_test, model.predict(X_test))
print(f"recall: {first_recall:.4f}")

# %% [markdown] slide="Predict: how much of a result is luck?" put="all"
r"""
**Predict.** Our diabetes model's recall is «first_recall:.4f», on a test set of «len(y_test):,»
people. We split the same data with 40 other seeds, and fit and test each time. How far apart will
the best and the worst recall be: about 0.001, 0.01 or 0.1?
"""

# %% [markdown]
r"""
(`clone` makes a fresh, unfitted copy of a model with the same settings. This experiment is only a
demonstration: we will choose nothing from it.)
"""

# %%
recalls = []
for seed in range(40):
    seen, held = train_test_split(np.arange(len(y)), test_size=0.3, stratify=y, random_state=seed)
    answers = clone(model).fit(X[seen], y[seen]).predict(X[held])
    recalls.append(answers[y[held] == 1].mean())  # the share of real cases that it flags
print(f"recall runs from {min(recalls):.3f} to {max(recalls):.3f}")

# %% slide="Only the seed changed" figure="many_splits" fold=true
# Drawing code: one dot for each split
columns = np.round(np.array(recalls), 2)
heights = pd.Series(columns).groupby(columns).cumcount() + 1
fig, ax = plt.subplots(figsize=(8, 3.2))
ax.plot(columns, heights, "o", color=INK, markersize=11)
ax.axvline(first_recall, color=PURPLE, linestyle="--", linewidth=1.5)
ax.text(first_recall + 0.002, heights.max() + 0.9, "the split of lesson 05", color=PURPLE)
ax.set(title=f"The same recipe has a recall of anything from {min(recalls):.2f} to "
             f"{max(recalls):.2f}", ylim=(0.3, heights.max() + 1.8),
       xlabel="Test recall for diabetes (to two decimals)", ylabel="Number of splits",
       xticks=np.arange(0.5, 0.67, 0.04))
show(fig, "The recalls from 40 random splits spread over more than 0.1. The split of lesson 05 "
          "lies near the middle.")

# %% [markdown]
r"""
So of the four decimals in «first_recall:.4f», even the second is mostly luck. The test set is not
small, but recall is measured on its «y_test.sum()» real cases alone, and some draws hold more easy
cases than others. Two people could report «min(recalls):.2f» and «max(recalls):.2f» for the very
same method.

And this is *with* `stratify=y`, which gives every test set the same number of cases. Without it,
that number wanders too:
"""

# %% slide="`stratify` fixes how many cases, but not which" put="output"
for name, labels in [("stratify=y", y), ("no stratify", None)]:
    cases = [train_test_split(y, test_size=0.3, stratify=labels, random_state=seed)[1].sum()
             for seed in range(40)]
    print(f"{name}: 40 test sets hold {min(cases)} to {max(cases)} cases")

# %% [markdown] put="all"
r"""
When you split classes at random, stratify: with a very rare class, a plain split may hold out no
cases at all. But *which* cases are held out is still luck.
"""

# %% claim=true
assert 0.1 < np.ptp(recalls) < 0.2 and np.std(recalls) > 0.02
assert abs(first_recall - np.mean(recalls)) < np.std(recalls)
assert min(cases) < y_test.sum() < max(cases)

# %% [markdown] slide="Choose the best of many, and you choose the luckiest"
r"""
### Luck turns into bias when you choose

Luck alone is as likely to hurt as to help. But try many things on the test set and keep the best,
and you have picked out whichever had the most luck. Here are 100 "models" that toss coins, tested
on 50 rows:
"""

# %% put="all"
rng = np.random.default_rng(0)
truth = rng.integers(2, size=50)
guesses = rng.integers(2, size=(100, 50))  # 100 models that toss coins
accuracies = (guesses == truth).mean(axis=1)
print(f"accuracy: mean {accuracies.mean():.2f}, best {accuracies.max():.2f}")

# %% [markdown] put="all"
r"""
On new rows the winner is worth 0.5, like the rest. **Data that made a choice cannot also judge
it.**
"""

# %% [markdown]
r"""
Trying many thresholds on the test set is the same mistake on a smaller scale. So data have three
jobs: **training** rows fit the weights, **validation** rows make our choices, and **test** rows
judge the finished model. We could cut a validation set off the training set, but it would be small,
and we have just seen how noisy one small split is. There is a thriftier way.
"""

# %% claim=true
assert accuracies.max() > 0.6 and abs(accuracies.mean() - 0.5) < 0.03

# %% [markdown] slide="Cross-validation: every training row takes a turn"
r"""
## 2. Cross-validation

Cut the training set into equal parts, called **folds**. Hold one out, fit a fresh model to the
others, and predict the held-out fold. Repeat until every fold has had its turn. This is
**cross-validation**, and with $k$ folds it is called $k$-fold.
"""

# %% figure="folds" fold=true
# Drawing code: three rounds of cross-validation, and what they produce
def box(left: float, row: float, width: float, text: str, fill: str, ink: str = INK) -> None:
    ax.add_patch(plt.Rectangle((left + 0.02, row - 0.38), width - 0.04, 0.76, color=fill))
    ax.text(left + width / 2, row, text, ha="center", va="center", color=ink)


fig, ax = plt.subplots(figsize=(8, 4))
box(0, 0, 3, "training set", "#DDDDDD")
box(3, 0, 1.3, "test set: locked away", PURPLE, "white")
for turn in range(3):
    for fold in range(3):
        look = ("predict", INK, "white") if fold == turn else ("fit", "#DDDDDD")
        box(fold, 1.3 + turn, 1, *look)
    ax.text(3.08, 1.3 + turn, f"→ result on fold {turn + 1}", va="center")
    ax.text(turn + 0.5, 3.98, "↓", ha="center", va="center", size=14)
    box(turn, 4.65, 1, f"by model {turn + 1}", INK, "white")
ax.text(3.08, 4.65, "one for every row", va="center")
ax.set_yticks([0, 1.3, 2.3, 3.3, 4.65],
              ["All rows", "Model 1", "Model 2", "Model 3", "Predictions"])
ax.set(title="Each row is predicted by a model that never saw it", xlim=(0, 4.3), ylim=(5.1, -0.5),
       xticks=[])
ax.spines[:].set_visible(False)
ax.tick_params(length=0)
show(fig, "The test set is put aside and the training set is cut into three folds. Each of three "
          "models is fitted to two folds and predicts the third. Together they give one result for "
          "each fold and one prediction for each training row.")

# %% [markdown] slide="Cross-validation is a short loop"
r"""
The bottom row is the prize: an **out-of-fold prediction** for every training row, each made by a
model that had not seen that row. The test set takes no part.

In code it is a short loop. `StratifiedKFold` hands out the row numbers for each round, and gives
every fold the same prevalence, as nearly as it can.
"""

# %%
from sklearn.model_selection import StratifiedKFold


# %% put="code"
def out_of_fold(model: BaseEstimator, X: np.ndarray, y: np.ndarray,
                k: int) -> np.ndarray:
    predicted = np.empty_like(y)
    for seen, held in StratifiedKFold(k).split(X, y):
        fresh = clone(model).fit(X[seen], y[seen])
        predicted[held] = fresh.predict(X[held])
    return predicted

# %% [markdown] only="slide"
r"""
`clone` makes an unfitted copy. `seen` and `held` are row numbers, and each of the `k` folds has the
same share of positives.
"""

# %% [markdown] slide="Three folds of lesson 06's tumours"
r"""
Let us try it where the counts are small enough to follow: on the tumours of lesson 06, with that
lesson's model and three folds. Malignant is the positive class.
"""

# %%
from sklearn.datasets import load_breast_cancer

features, benign = load_breast_cancer(return_X_y=True)
tumours, _, malignant, _ = train_test_split(  # we keep only the training set
    features, 1 - benign, test_size=0.25, stratify=1 - benign, random_state=42
)
sgd = make_pipeline(StandardScaler(), SGDClassifier(
    loss="log_loss", learning_rate="constant", eta0=0.01, max_iter=50, tol=None, random_state=42
))

# %% put="output"
verdicts = out_of_fold(sgd, tumours, malignant, k=3)
folds = pd.DataFrame(
    [confusion_matrix(malignant[held], verdicts[held]).ravel()
     for _, held in StratifiedKFold(3).split(tumours, malignant)],
    index=["fold 1", "fold 2", "fold 3"], columns=["TN", "FP", "FN", "TP"],
)
folds.loc["pooled"] = folds.sum()
folds["precision"] = folds["TP"] / (folds["TP"] + folds["FP"])
folds["recall"] = folds["TP"] / (folds["TP"] + folds["FN"])
folds.round(4)

# %% [markdown] put="all"
r"""
Each fold holds «folds["TP"].iloc[0] + folds["FN"].iloc[0]» malignant tumours, the positive class.
**Pooling** adds up the folds' counts, so the last row judges all «len(malignant)» training rows.
"""

# %% claim=true
assert (folds["TP"] + folds["FN"]).iloc[:3].nunique() == 1

# %% [markdown] slide="One number a fold, or one prediction a row"
r"""
scikit-learn has two functions that run this loop. They fit the same models, and differ in what they
hand back. `cross_val_score` gives **a metric for each fold**: the right-hand side of the diagram.
(scikit-learn calls any metric a "score". It has nothing to do with $z$.) `cross_val_predict` gives
**a prediction for each row**: the bottom of the diagram.
"""

# %%
from sklearn.model_selection import cross_val_predict, cross_val_score

# %% put="all"
precisions = cross_val_score(sgd, tumours, malignant, cv=3,
                             scoring="precision")
precisions.round(4)

# %% put="all"
pooled = cross_val_predict(sgd, tumours, malignant, cv=3)
print(pooled.shape, confusion_matrix(malignant, pooled).tolist())

# %% [markdown] only="slide"
r"""
`cross_val_score` is for comparing models; `cross_val_predict`, for a matrix, a curve or a
threshold.
"""

# %% claim=true
assert np.array_equal(pooled, verdicts)
assert np.allclose(precisions, folds["precision"].iloc[:3])

# %% [markdown]
r"""
Both match our table. Use `cross_val_score` to compare models and to see how much the folds
disagree. Use `cross_val_predict` when you need the rows themselves: for a confusion matrix, a curve
or a threshold.

Three practical points. Without `scoring`, you get accuracy. For a classifier, `cv=3` means
stratified folds *without shuffling*; our rows were shuffled by the split, but for rows in some
meaningful order, think first (see the end of section 5). And neither function fits the model that
you passed in: the copies are thrown away. Cross-validation judges a *recipe*, which you then fit to
the whole training set. Five or ten folds are usual, since each copy then sees most of the rows.
"""

# %% claim=true
assert not hasattr(sgd[-1], "coef_")

# %% [markdown] slide="The mean of the folds is not the pooled result" only="slide"
r"""
One fold flags a single row, rightly. Another flags nine, three of them rightly.
"""

# %% [markdown] put="math"
r"""
### Mean or pooled?

The mean of the three precisions is «precisions.mean():.4f», and the pooled precision is
«folds.loc["pooled", "precision"]:.4f». That is not rounding. Take an extreme case: one fold flags a
single row, rightly, and another flags nine, three of them rightly.

$$
\begin{aligned}
\text{mean precision} &= \frac12 \left( \frac11 + \frac39 \right) = «(1 + 3 / 9) / 2:.2f»
  && \text{each fold has an equal say} \\[6pt]
\text{pooled precision} &= \frac{1 + 3}{1 + 9} = «4 / 10:.2f» && \text{each flag has an equal say}
\end{aligned}
$$

They are sure to agree when every fold has the same denominator, as recall does in our table. With
plenty of cases in each fold they are close. Either will do, so long as you say which you report.
"""

# %% [markdown] only="slide"
r"""
On the tumours the gap is small: «precisions.mean():.4f» against
«folds.loc["pooled", "precision"]:.4f».
"""

# %% claim=true
assert 1e-4 < abs(precisions.mean() - folds.loc["pooled", "precision"]) < 0.005
assert np.isclose(folds["recall"].iloc[:3].mean(), folds.loc["pooled", "recall"])

# %% [markdown] slide="Choose the threshold on out-of-fold probabilities"
r"""
## 3. Choosing a threshold honestly

Back to diabetes. We settle the goal before we look: the highest F1. With `method="predict_proba"`,
`cross_val_predict` returns out-of-fold *probabilities*, and we can try as many thresholds on them
as we like.

We are about to need F1 thousands of times, so here it is in NumPy. Its denominator,
$2\,TP + FP + FN$, is the number of real cases, $TP + FN$, plus the number flagged, $TP + FP$.
Summing along the last axis lets the function handle many sets of predictions at once, one in each
row.
"""

# %%
def f1(y: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    tp = (y * predicted).sum(axis=-1)  # the product is 1 only where both are 1
    return 2 * tp / (y.sum(axis=-1) + predicted.sum(axis=-1))

# %% [markdown] only="slide"
r"""
We are back with diabetes, and the goal is the highest F1. The test set appears nowhere.
"""

# %% put="all"
p = cross_val_predict(model, X_train, y_train, cv=5,
                      method="predict_proba")[:, 1]
thresholds = np.arange(1, 20) / 20  # 0.05, 0.10, ..., 0.95
f1s = np.array([f1(y_train, p > t) for t in thresholds])
threshold = thresholds[f1s.argmax()]
print(f"best threshold {threshold}, out-of-fold F1 {f1s.max():.3f}")

# %% slide="F1 peaks far below the default threshold" figure="threshold" fold=true
# Drawing code: out-of-fold precision, recall and F1 at each threshold
flags = p > thresholds[:, None]
found = (flags * y_train).sum(axis=1)
fig, ax = plt.subplots()
ax.plot(thresholds, found / flags.sum(axis=1), "--", color=GREY, linewidth=1.6, label="precision")
ax.plot(thresholds, found / y_train.sum(), ":", color=GREY, label="recall")
ax.plot(thresholds, f1s, "o-", color=INK, markersize=5, label="F1")
for t, name, color, place in [(threshold, "best", INK, (0.25, 0.3)),
                              (0.5, "default", PURPLE, (0.5, 0.15))]:
    value = f1(y_train, p > t)
    ax.plot(t, value, "D", color=color, markerfacecolor="white", markersize=10)
    ax.annotate(f"{name}: t = {t}\nF1 = {value:.3f}", (t, value), place, ha="center", color=color,
                arrowprops={"arrowstyle": "-", "color": color, "shrinkB": 7})
ax.set(title=f"Out of fold, F1 for diabetes is highest at a threshold of {threshold}",
       xlabel="Threshold t", ylabel="Out-of-fold metric", xlim=(0, 1), ylim=(0, 1))
ax.legend(loc="center right", bbox_to_anchor=(1, 0.65))
show(fig, "As the threshold rises, precision climbs and levels off, and recall falls. "
          "F1 has a broad peak at "
          f"{threshold}, well above its value at the default of 0.5.")

# %% [markdown]
r"""
The default was indeed too cautious. The top of the hill is flat, though: the next threshold up
gives «f1s[f1s.argmax() + 1]:.3f» against «f1s.max():.3f», and other folds could well pick it
instead. The finding is "about «threshold»".

`TunedThresholdClassifierCV` does the whole job. It cross-validates, picks the threshold, refits on
all the training rows, and from then on uses that threshold in `predict`. (It averages the folds'
F1s, where we pooled them, and it flags $p \ge t$. Neither matters here.)
"""

# %%
from sklearn.model_selection import TunedThresholdClassifierCV

# %% slide="scikit-learn can tune the threshold for you" put="all"
tuned = TunedThresholdClassifierCV(model, scoring="f1", cv=5,
                                   thresholds=thresholds)
tuned.fit(X_train, y_train)
print(f"threshold {tuned.best_threshold_}, mean F1 {tuned.best_score_:.3f}")

# %% [markdown] only="slide"
r"""
It cross-validates, picks the threshold and refits on all the training rows. Our choices are made:
now, and only now, we open the test set.
"""

# %% claim=true
assert tuned.best_threshold_ == threshold == 0.25
assert f1s.max() - f1s[f1s.argmax() + 1] < 0.01 and f1s.max() > f1(y_train, p > 0.5) + 0.05
assert np.isclose(f1(y_train, p > threshold), f1_score(y_train, p > threshold))
assert np.array_equal(tuned.predict(X_test), model.predict_proba(X_test)[:, 1] > threshold)

# %% [markdown]
r"""
That «f1s.max():.3f» is the best of «len(thresholds)» tries, so it may be a little flattering. This
is what we kept the test set for. Our choices are made, and we now test them, **once**. Whatever
comes out, we report it and do not go back to adjust.

(To teach the metrics and the curves, lessons 05 and 06 have already looked at these test rows. The
threshold came from the training rows alone, but in a real project you would not have looked.)
"""

# %% slide="The one test: fewer misses, more false alarms" figure="test"
default, final = model.predict(X_test), tuned.predict(X_test)

fig, axes = plt.subplots(1, 2, figsize=(8, 3.6))
for ax, t, answers in zip(axes, [0.5, threshold], [default, final], strict=True):
    plot_confusion(ax, confusion_matrix(y_test, answers), ["no diabetes", "diabetes"])
    ax.set_title(f"t = {t}: F1 is {f1(y_test, answers):.3f}")
show(fig, "On the test set, the tuned threshold about halves the misses, at the price of more "
          "false alarms, and raises F1.")

# %% [markdown]
r"""
With the very same weights, we find «(final - default)[y_test == 1].sum()» more cases, at the price
of «(final - default)[y_test == 0].sum()» more false alarms. Recall rises from «first_recall:.2f» to
«recall_score(y_test, final):.2f», and precision falls from «precision_score(y_test, default):.2f»
to «precision_score(y_test, final):.2f».
"""

# %% claim=true
assert 0.45 < (1 - recall_score(y_test, final)) / (1 - first_recall) < 0.55
assert f1(y_test, final) > f1(y_test, default)
assert precision_score(y_test, final) < precision_score(y_test, default)

# %% [markdown] slide="The bootstrap: redraw the test set from itself"
r"""
## 4. How sure are we? The bootstrap

That result is honest, but it still comes from one draw of test rows. To see how much luck is in it
we would like many more test sets, and we have none. The **bootstrap** makes stand-ins: it treats
our test set as if it were the population, and draws a new one of the same size from it, *with
replacement*. Some people appear twice, and some not at all. Here it is on five people with
diabetes, A to E, of whom a model found A, B and C:
"""

# %% [markdown] only="slide"
r"""
Of five people with diabetes, a model found A, B and C. Draw five *with replacement*, and measure
again.
"""

# %% put="output"
rng = np.random.default_rng(0)
for _ in range(4):
    drawn = np.sort(rng.choice(list("ABCDE"), size=5))
    print(*drawn, " recall", np.isin(drawn, list("ABC")).mean())

# %% [markdown] slide="Do it 1,000 times, and keep the middle 95%"
r"""
Do that 1,000 times with the real test set, and keep the middle 95% of the results. That range is a
95% **bootstrap interval**. Nothing is refitted: we only draw row numbers, so that each person's
label and prediction stay together. Calling `recall_score` 1,000 times would take seconds, so we put
one resample in each row of an array and let NumPy do them all at once.
"""

# %%
def recall(y: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    return (y * predicted).sum(axis=-1) / y.sum(axis=-1)


def middle_95(values: np.ndarray) -> np.ndarray:
    return np.percentile(values, [2.5, 97.5])

# %% put="all"
m = len(y_test)
rows = np.random.default_rng(0).integers(m, size=(1000, m))
low, high = middle_95(recall(y_test[rows], final[rows]))
print(f"recall {recall(y_test, final):.2f}")
print(f"95% interval {low:.2f} to {high:.2f}")

# %% [markdown] put="all"
r"""
Read it as the plausible values of this fitted model's recall on the whole population from which the
test rows came.
"""

# %% [markdown]
r"""
Intervals that are made in this way contain that value about 95 times in 100. They measure the luck
of the test rows alone: not that of the training rows, nor what would happen in another population.
"""

# %% [markdown] slide="Predict: have we beaten the doctor's rule?"
r"""
### Is a difference more than luck?

In lesson 05 the plain rule "HbA1c ≥ 6.5" beat our model.
"""

# %%
rule = X_test[:, measurements.index("hba1c")] >= 6.5

# %% [markdown] put="all"
r"""
**Predict.** On the test set, F1 is «f1(y_test, default):.3f» at the default threshold,
«f1(y_test, rule):.3f» for the rule "HbA1c ≥ 6.5" and «f1(y_test, final):.3f» at the tuned
threshold. Does the tuned model really beat the default? Does it really beat the rule?
"""

# %% [markdown]
r"""
Do not answer by checking whether separate intervals overlap. The rivals were tested on the same
people, so they share much of their luck: a resample full of easy cases lifts them all. Instead,
take the **difference within each resample**, and the part of the luck that they share cancels. This
is a **paired** bootstrap.
"""

# %% put="all"
tuned_f1s = f1(y_test[rows], final[rows])
gains = {"the default threshold": tuned_f1s - f1(y_test[rows], default[rows]),
         "the HbA1c rule": tuned_f1s - f1(y_test[rows], rule[rows])}

# %% [markdown] only="slide"
r"""
A **paired** bootstrap compares rivals on the same resample, so the luck that they share cancels.
"""

# %% slide="One interval clears zero; the other does not" figure="bootstrap" fold=true
# Drawing code: the gain in F1 in each resample
fig, axes = plt.subplots(2, 1, figsize=(8, 4.2), sharex=True, sharey=True)
for ax, (rival, gain) in zip(axes, gains.items(), strict=True):
    ends = middle_95(gain)
    ax.hist(gain, bins=np.arange(-0.06, 0.17, 0.005), color="#C8C8C8", histtype="stepfilled")
    ax.plot(ends, [12, 12], "|-", color=INK, markersize=12, markeredgewidth=2)
    ax.axvline(0, color=PURPLE, linestyle="--", linewidth=1.5)
    title = f"Over {rival}: 95% interval {ends[0]:+.3f} to {ends[1]:+.3f}"
    ax.set(title=title.replace("-", "−"), ylabel="Resamples")
axes[0].text(-0.002, 80, "no gain", color=PURPLE, ha="right")
axes[1].set_xlabel("The tuned model's gain in F1 for diabetes")
show(fig, "The interval for the gain over the default threshold lies above zero. The interval for "
          "the gain over the HbA1c rule includes zero.")

# %% [markdown]
r"""
The interval for the gain over the default lies above zero, if only just: good evidence that
tuning helped, but little idea of how much. The interval for the gain over the rule includes zero.
That does not show the two to be equal. It says that this test set cannot tell us which is better.
So our honest report is that the tuned model *has not been shown to beat* the doctor's rule.
"""

# %% claim=true
assert middle_95(gains["the default threshold"])[0] > 0
assert middle_95(gains["the HbA1c rule"])[0] < 0 < middle_95(gains["the HbA1c rule"])[1]
assert f1(y_test, default) < f1(y_test, rule) < f1(y_test, final)
assert np.corrcoef(tuned_f1s, f1(y_test[rows], rule[rows]))[0, 1] > 0.5

# %% [markdown] slide="Leak 1: scaling before the split"
r"""
## 5. Leakage

All of this rests on one assumption: that held-out rows are as new to the model as future ones will
be. **Leakage** is any way in which the model gets information that it would not have in real use.
It raises no error. It just makes your results look better than they are. Here are three leaks.
(Our result is in, so we may now use the test set to demonstrate them.)

### Scaling before the split

Standardise all the rows first, and the test rows help to set the means and standard deviations.
(A scaler's `fit` learns those, and its `transform` applies them.)
"""

# %% [markdown] only="slide"
r"""
**Leakage:** the model gets information that it would not have in real use.
"""

# %% put="all"
scaler = StandardScaler().fit(X)  # wrong: X includes the test rows
leaky = LogisticRegression().fit(scaler.transform(X_train), y_train)
changed = leaky.predict(scaler.transform(X_test)) != default
print(f"{changed.sum()} of {m:,} test predictions change")

# %% [markdown] put="all"
r"""
No visible harm here: a mean of thousands of rows hardly moves, and a scaler never sees the labels.
"""

# %% [markdown]
r"""
It is still the wrong habit, and the same goes for filling gaps with a median of all the rows. With
few rows or wild outliers it can matter. And with a step that *does* see the labels, the same habit
is a disaster.

### Selecting features before cross-validation
"""

# %% claim=true
assert changed.sum() == 0

# %% [markdown] slide="Predict: a model of pure noise" put="all"
r"""
**Predict.** We make 100 rows of pure noise, with 5,000 features, and toss a coin for each label. We
keep the 20 features that are most related to the label, and then cross-validate a model on those.
What accuracy will it report?
"""

# %%
from sklearn.feature_selection import SelectKBest

rng = np.random.default_rng(0)
noise = rng.normal(size=(100, 5000))
coins = rng.integers(2, size=100)

# %% put="all"
selector = SelectKBest(k=20).fit(noise, coins)  # wrong: it sees every label
selected = selector.transform(noise)
too_good = cross_val_score(LogisticRegression(), selected, coins, cv=5)
print(f"accuracy {too_good.mean():.2f}")

# %% [markdown] slide="Leak 2: features selected before cross-validation"
r"""
We appear to predict coin tosses with «too_good.mean():.0%» accuracy. Among 5,000 random features,
some happen to line up with these 100 labels, and `SelectKBest` picked exactly those. It looked at
*every* label to do so, including the ones that each fold later "held out". Draw 100 new rows, and
the chosen features are nothing special:
"""

# %% figure="lucky_features" fold=true
# Drawing code: each feature's correlation with the label, on old rows and on new ones
def correlations(table: np.ndarray, labels: np.ndarray) -> np.ndarray:
    return (labels - labels.mean()) @ table / (len(labels) * labels.std() * table.std(axis=0))


fresh_rng = np.random.default_rng(1)
old = correlations(noise, coins)
new = correlations(fresh_rng.normal(size=(100, 5000)), fresh_rng.integers(2, size=100))
chosen = selector.get_support()
fig, axes = plt.subplots(1, 2, figsize=(8, 3.5), sharex=True, sharey=True)
for ax, values, title in zip(axes, [old, new], ["On the original rows: extreme",
                                                "On new rows: ordinary"], strict=True):
    ax.plot(values, ".", color="#C0C0C0", markersize=2)
    ax.plot(np.flatnonzero(chosen), values[chosen], "D", color=PURPLE, markersize=6)
    ax.set(title=title, xlabel="Feature number")
axes[0].set_ylabel("Correlation with the label")
fig.legend(axes[0].lines, ["all 5,000 features", "the 20 selected"], loc="outside lower center",
           ncols=2, markerscale=1.5)
show(fig, "On the original rows the 20 selected features have the most extreme correlations with "
          "the label. On new rows they are scattered round zero like all the others.")

# %% [markdown] slide="The cure: every step that learns goes in the pipeline"
r"""
The cure is to put **every step that learns from data inside the pipeline**. Cross-validation then
clones and refits the whole pipeline in each round, so the selector sees only that round's training
rows.
"""

# %% put="all"
pipeline = make_pipeline(SelectKBest(k=20), LogisticRegression())
honest = cross_val_score(pipeline, noise, coins, cv=5)
print(f"selecting first:     {too_good.mean():.2f}")
print(f"inside the pipeline: {honest.mean():.2f}")

# %% [markdown] put="all"
r"""
Now each round selects from its own training rows, and we are back to a coin toss, give or take the
luck of 100 rows.
"""

# %% claim=true
assert too_good.mean() > 0.8 and abs(honest.mean() - 0.5) <= 0.1
assert np.abs(old[chosen]).min() > np.abs(old[~chosen]).max()
assert abs(np.abs(new[chosen]).mean() - np.abs(new).mean()) < 0.03

# %% [markdown] slide="Leak 3: a feature that follows from the label"
r"""
### A feature that follows from the label

Suppose that we want to find people with diabetes without an HbA1c test. The model did badly at
that in lesson 05, but our file has a column that we have not used: `insulin`, which is 1 if the
person takes insulin. (One answer is missing, and we count it as 0.) We add it, doing everything by
the book.
"""

# %% [markdown] only="slide"
r"""
We drop HbA1c, and add a column that says whether the person takes insulin.
"""

# %% put="output"
train, test = train_test_split(people.fillna({"insulin": 0}), test_size=0.3, stratify=y,
                               random_state=42)  # the same split as before
others = measurements[1:]
results = {}
for name, used in [("without HbA1c", others), ("and with insulin", [*others, "insulin"])]:
    validated = cross_val_predict(model, train[used], y_train, cv=5)
    tested = clone(model).fit(train[used], y_train).predict(test[used])
    results[name] = {"out-of-fold precision": precision_score(y_train, validated),
                     "test precision": precision_score(y_test, tested)}
pd.DataFrame(results).T.round(3)

# %% [markdown] only="slide"
r"""
A triumph? People take insulin *because* they have been diagnosed. No split can catch this leak.
Ask: **would I know this at the moment of predicting?**
"""

# %% [markdown]
r"""
A triumph, and the test set confirms it. But of the «people["insulin"].sum():.0f» people who take
insulin, «people.query("insulin == 1")["diabetes"].sum()» have the diagnosis. They take it *because*
they were diagnosed. The people whom a screening tool must find have not been diagnosed yet, and so
they are not on insulin. The gain would vanish on the first day of use.

No pipeline or split can catch this leak, because it is in the test rows too. Only you can. Ask
of each feature: **would I know this, with this value, at the moment of predicting?** Even our nine
measurements are not wholly innocent, since treatment after a diagnosis changes them.

The same question tells you how to split. If one patient has several rows, keep them in one fold
(`GroupKFold`), or the model can simply recognise the patient. If you will predict the future, hold
out later rows (`TimeSeriesSplit`). And whenever a result looks too good, look for the leak before
you celebrate.
"""

# %% claim=true
assert people["insulin"].isna().sum() == 1 and np.array_equal(train[measurements], X_train)
assert all(results["and with insulin"][key] > value + 0.25
           for key, value in results["without HbA1c"].items())

# %% [markdown] put="none"
r"""
## Going further: the same yardstick for any model

Nothing in the way that we judge a model depends on logistic regression. Any classifier that can
`predict` has a confusion matrix, and any that can rank rows has an AUC. Let us bring in two
strangers. A **support vector classifier** (`SVC`) seeks a boundary, curved by default, that keeps
well clear of both classes. A **decision tree** asks a series of yes-or-no questions about single
features.

`cross_validate` is `cross_val_score` for several metrics at once. All four models get the same
three folds of the tumours, with malignant as positive, and we show the mean over the folds.
"""

# %%
from sklearn.model_selection import cross_validate
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

candidates = {"SGD": sgd, "logistic regression": model,
              "SVC": make_pipeline(StandardScaler(), SVC()),
              "tree": DecisionTreeClassifier(random_state=42)}
metrics = ["accuracy", "precision", "recall", "f1", "roc_auc"]
means = {}
for name, candidate in candidates.items():
    run = cross_validate(candidate, tumours, malignant, cv=3, scoring=metrics)
    means[name] = {metric: run[f"test_{metric}"].mean() for metric in metrics}
comparison = pd.DataFrame(means).T
comparison.round(3)

# %% [markdown] put="none"
r"""
The tree trails. The other three are within «np.ptp(comparison["f1"].iloc[:3]):.3f» of one another
in F1, where a single tumour is worth about «1 / (2 * malignant.sum()):.3f». That is too close to
crown a winner, so prefer the one that is simplest to explain.

For the AUC, `cross_validate` used whatever each model offers to rank by. If you call
`cross_val_predict` yourself, you must name a `method` that the model has:
"""

# %%
pd.DataFrame({
    method: {name: hasattr(candidate, method) for name, candidate in candidates.items()}
    for method in ["decision_function", "predict_proba"]
})

# %% [markdown] put="none"
r"""
A default `SVC` has scores but no probabilities. A tree has no score $z$, and so no
`decision_function`: use column 1 of its `predict_proba`. A fully grown tree like ours gives only
probabilities of 0 and 1, so its ROC curve has the single bend of lesson 06, and its AUC suffers.
"""

# %% claim=true
assert (comparison.idxmin() == "tree").all() and np.ptp(comparison["f1"].iloc[:3]) < 0.02
assert not hasattr(candidates["tree"], "decision_function")
assert not hasattr(candidates["SVC"], "predict_proba")
assert set(cross_val_predict(candidates["tree"], tumours, malignant, cv=3,
                             method="predict_proba").ravel()) == {0, 1}

# %% [markdown] slide="Recap"
r"""
## Recap
"""

# %% [markdown] put="all"
r"""
- One split is noisy, and data that made a choice cannot also judge it.
- Make every choice by cross-validation on the training set. Then test once.
- `cross_val_score` gives a metric for each fold; `cross_val_predict`, a prediction for each row.
- Report a bootstrap interval. To compare two models, bootstrap their difference.
- Put every step that learns inside the pipeline, and ask of every feature whether you would know it
  in time.
"""

# %% [markdown]
r"""
## Quiz
"""

# %% [markdown] slide="Quiz: what comes back?" put="all"
r"""
**1.** You call `cross_val_predict(model, X, y, cv=5)` on 200 rows. What happens?

- **A.** It fits 5 models and returns 5 numbers.
- **B.** It fits 5 models, each to 160 rows, and returns 200 predictions.
- **C.** It fits 5 models, each to 40 rows, and returns 200 predictions.
- **D.** It fits 5 models and returns 1,000 predictions.

<details><summary>Show the answer</summary>

**B.** Each model is fitted to four folds, and predicts the 40 rows of the fifth.

A describes `cross_val_score`. C swaps the fitted part and the held-out part. D has every model
predict every row, including those that it was fitted to.

</details>
"""

# %% [markdown] slide="Quiz: the best of 50" put="all"
r"""
**2.** A colleague tries 50 thresholds on the test set and reports the best F1. What should you
expect on new data?

- **A.** The same F1, since the weights never saw the test set.
- **B.** A higher F1, since the threshold has been tuned.
- **C.** The same F1, provided that the split was stratified.
- **D.** A lower F1, on average.

<details><summary>Show the answer</summary>

**D.** The winning threshold was partly fitted to the luck of those rows, and that luck will not
come again.

A forgets that the threshold is part of the model. B confuses beating the default with beating the
reported figure. As for C, stratifying fixes the number of cases, not which ones they are.

</details>
"""

# %% [markdown] slide="Quiz: which leak survives?" put="all"
r"""
**3.** On the day of admission, you predict who will stay in hospital for over a week. Which mistake
can a pipeline *not* prevent?

- **A.** Using the total number of meals served to the patient as a feature.
- **B.** Standardising with the means of all the rows.
- **C.** Selecting features with all the labels.
- **D.** Filling gaps with the medians of all the rows.

<details><summary>Show the answer</summary>

**A.** The number of meals follows from the length of the stay, and is unknown on the first day. It
leaks in every fold, and in the test set too.

B, C and D are all steps that learn from data. Inside a pipeline, each is refitted on the training
rows of each round.

</details>
"""

# %% [markdown] slide="Quiz: read the interval" put="all"
r"""
**4.** A new model's F1 is 0.02 above the old one's. The paired 95% bootstrap interval for the gain
is −0.01 to 0.05. What follows?

- **A.** The new model is better, since most of the interval is positive.
- **B.** The two models are equally good.
- **C.** This test set cannot settle which is better.
- **D.** More resamples would narrow the interval enough to decide.

<details><summary>Show the answer</summary>

**C.** A small loss and a useful gain are both compatible with these rows.

A and B each claim more than the interval shows. D is a common hope, but more resamples only pin
down the ends of the same interval. To narrow it, you need more test rows.

</details>
"""

# %% claim=true
assert [(len(a), len(b)) for a, b in StratifiedKFold(5).split(X[:200], y[:200])] == [(160, 40)] * 5
assert cross_val_predict(model, X[:200], y[:200], cv=5).shape == (200,)

# %% [markdown] put="none"
r"""
**Practise:** [exercises for this lesson](exercises/07_cross_validation.ipynb).

**Next:** so far every question has had two answers. What if there are three?
[08 · Softmax](08_softmax_iris.ipynb)
"""
