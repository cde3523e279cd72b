# %% [markdown]
r"""
# 05 · Diabetes: how good is a classifier?

**A model is right about more than nine people in ten. Is it any good?**

You can now fit a classifier. Today we fit one to real health data and learn to judge it. It will
turn out that "how often is it right?" is the wrong first question. The better one is "*how* is it
wrong?"

By the end you will be able to:

- sketch a confusion matrix, and read one in any layout;
- work out accuracy, precision, recall, specificity and F1 by hand, and say what each one asks;
- expose a flattering number by comparing it with a baseline;
- choose the metric that suits a problem.

*About 45 minutes. You need lessons [01](01_sigmoid.ipynb) and [02](02_decision_boundaries.ipynb).*
"""

# %%
import warnings

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from helpers import BLUE, GREY, INK, ORANGE, PURPLE, explore, load, plot_confusion, set_style, show

set_style()

# %% [markdown] slide="Real people: nine measurements and a diagnosis"
r"""
## 1. Meet the data

The US National Health and Nutrition Examination Survey, NHANES, interviews and examines thousands
of people. Our rows are adults from its 2017–2018 round. The label `diabetes` is 1 if the person
said that a doctor or other health professional had told them that they have diabetes. **Diabetes is
the positive class.** We will predict it from nine measurements:

| Column | What it is |
|---|---|
| `hba1c` | HbA1c (%), a blood test that reflects blood sugar over the past few months |
| `age`, `bmi`, `waist` | age (years), body mass index (kg/m²) and waist (cm) |
| `systolic`, `diastolic` | the upper and the lower blood pressure (mm Hg) |
| `hdl`, `cholesterol` | HDL ("good") cholesterol and total cholesterol (mg/dL) |
| `sedentary` | time spent sitting on a typical day (minutes) |
"""

# %%
people = load("diabetes")
measurements = ["hba1c", "age", "bmi", "waist", "systolic", "diastolic", "hdl", "cholesterol",
                "sedentary"]
people[[*measurements, "diabetes"]].head()

# %% [markdown] only="slide"
r"""
- «len(people):,» adults from NHANES, a US health survey.
- **From their blood:** HbA1c (a measure of blood sugar), HDL and total cholesterol.
- **The rest:** age, BMI, waist, two blood pressures, and minutes spent sitting.
- **The label:** have they been told that they have diabetes? Yes is the **positive class**.
"""

# %% [markdown]
r"""
(Many courses use the "Pima" diabetes file here. We do not: it was most likely shared without its
participants' consent, and its collectors have asked that this stop. The
[notes on the data](../data/README.md) say more, and list our own file's limits. Nothing in this
course is medical advice.)
"""

# %% [markdown] slide="Two of these numbers cannot be true. Which?"
r"""
Before you fit anything, read the smallest and the largest value of every column. Two numbers in
this table cannot be true measurements. Can you find them?
"""

# %% put="output"
summary = people[measurements].describe().round(1)
summary.loc[["mean", "std", "min", "50%", "max"]]

# %% put="output"
print("diastolic pressure of 0:", (people["diastolic"] == 0).sum(), "people")
print("sitting for 9999 minutes a day:", (people["sedentary"] == 9999).sum(), "people")

# %% [markdown] only="slide"
r"""
Both stand for "not known". The scales differ widely too, so we will standardise.
"""

# %% [markdown]
r"""
A day has only «24 * 60:,» minutes: 9999 is the survey's code for "don't know". And although the
survey allows an examiner to record a diastolic pressure of 0, analysts usually treat that as
missing. Neither is an empty cell, so `isna()` would never find them. They are few, and we leave
them in for now. In the exercises you will repair them, and see what it changes.

Look at the `std` row as well. HbA1c varies by about «summary.loc["std", "hba1c"]:.1f», and
cholesterol by about «summary.loc["std", "cholesterol"]:.1f». The penalty depends on units, so we
will standardise.

Last, and most important for today: how many people are in each class?
"""

# %% claim=true
assert people[measurements].notna().all().all()
assert ((people["diastolic"] == 0) | (people["sedentary"] == 9999)).mean() < 0.02

# %% slide="Diabetes is the smaller class, and the classes overlap" figure="classes" fold=true
# Drawing code: the size of each class, and its HbA1c
fig, (sizes, overlap) = plt.subplots(1, 2, figsize=(8, 3.5), width_ratios=[1, 1.6])
sns.countplot(people, x="diabetes", hue="diabetes", palette=[BLUE, ORANGE], saturation=1,
              legend=False, ax=sizes)
for bars in sizes.containers:
    sizes.bar_label(bars, fmt="{:,.0f}")
sizes.set_xticks([0, 1], ["no diabetes", "diabetes"])
sizes.set(title="The classes are unequal", xlabel="", ylabel="People", ylim=(0, 3900))
for k, name, color, style in [(0, "no diabetes", BLUE, "-"), (1, "diabetes", ORANGE, "--")]:
    sns.histplot(x=people.loc[people["diabetes"] == k, "hba1c"], bins=np.arange(3.95, 16.6, 0.3),
                 stat="percent", element="step", color=color, alpha=0.25, linestyle=style,
                 linewidth=1.8, label=name, ax=overlap)
overlap.set(title="No HbA1c cutoff separates them", xlabel="HbA1c (%)",
            ylabel="Share of the class (%)")
overlap.legend()
show(fig, "About one person in six has diabetes. Their HbA1c tends to be higher than other "
          "people's, but the two distributions overlap.")

# %% [markdown]
r"""
Of «len(people):,» people, «people["diabetes"].sum()» have diabetes. The share of positives,
here «people["diabetes"].mean():.1%», is called the **prevalence**, and classes of such unequal size
are **imbalanced**. (It is the prevalence in this file. The survey samples some groups more heavily
than others, so it is not the rate in the US.) And these classes are not separable: they overlap.
Some mistakes are unavoidable, so we had better learn to count them.
"""

# %% [markdown] only="slide"
r"""
The share of positives is the **prevalence**: here «people["diabetes"].mean():.1%».
"""

# %% claim=true
assert round(1 / people["diabetes"].mean()) == 6
assert people.query("diabetes == 1")["hba1c"].min() < people.query("diabetes == 0")["hba1c"].max()

# %% [markdown] slide="Split first, then scale and fit"
r"""
## 2. A model, and a suspiciously good number

The routine is that of lesson 02. We hold out 30% of the people as a test set, with `stratify` to
give both parts the same prevalence. A pipeline then learns the scaler and the weights from the
training rows alone.
"""

# %% put="all"
X, y = people[measurements], people["diabetes"].to_numpy()
X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=0.3, stratify=y, random_state=42
)
model = make_pipeline(StandardScaler(), LogisticRegression())
predicted = model.fit(X_train, y_train).predict(X_test)
print(f"trained on {len(y_train):,} people, tested on {len(y_test):,}")
print(f"share predicted correctly: {np.mean(predicted == y_test):.4f}")

# %% [markdown]
r"""
A number that sums up how well a model does is a **metric**. This one, the share of predictions that
are correct, is lesson 02's accuracy. And «np.mean(predicted == y_test):.1%» sounds like a top mark.
"""

# %% [markdown] slide="Predict: how accurate is doing nothing?" put="all"
r"""
**Predict.** Our model's accuracy is «np.mean(predicted == y_test):.1%». A rival ignores the
measurements and tells everyone "no diabetes". Roughly how accurate is the rival: 15%, 50% or 85%?
"""

# %%
from sklearn.dummy import DummyClassifier

# %% put="all"
dummy = DummyClassifier(strategy="most_frequent").fit(X_train, y_train)
always_no = dummy.predict(X_test)
print(f"accuracy {np.mean(always_no == y_test):.3f}, found {always_no.sum()}")

# %% [markdown] only="slide"
r"""
The **accuracy paradox**. Never quote a metric without a **baseline**.
"""

# %% [markdown]
r"""
It is right about everyone who does not have diabetes, and that is most people. So it is
«np.mean(always_no == y_test):.1%» accurate while finding nobody at all. This is the **accuracy
paradox**: when one class is rare, a useless model can have a high accuracy.

A simple rival is a **baseline**, and one that ignores the features is a **dummy**. Never quote a
metric without a baseline. Our model's «np.mean(predicted == y_test):.1%» must be measured from
«np.mean(always_no == y_test):.1%», not from zero. And to see what it really does, we must stop
lumping all its mistakes together.
"""

# %% claim=true
assert always_no.sum() == 0 and abs(np.mean(always_no == y_test) - 0.85) < 0.01
assert np.mean(predicted == y_test) > 0.9

# %% [markdown] slide="A smoke alarm has two ways to be wrong"
r"""
## 3. Two ways to be wrong

The smoke alarm on your ceiling is a classifier. It can shriek when you have only burnt the toast,
and it can stay silent while the kitchen is on fire. Each counts as one mistake, but one costs you a
minute and the other may cost you the house. An alarm with no battery makes only the second kind,
and since fires are rare, it is right nearly every day of its life. That is our dummy.

Suppose that we put an alarm through 20 trials, 5 of them with a real fire. Two possible truths and
two possible responses make four outcomes:
"""

# %% figure="smoke_alarm" fold=true
# Drawing code: twenty trials of a smoke alarm, sorted into the four outcomes
outcomes = [("True negative (TN)", "a quiet breakfast", 10),
            ("False positive (FP)", "a false alarm: Type I error", 5),
            ("False negative (FN)", "a missed fire: Type II error", 1),
            ("True positive (TP)", "everyone gets out", 4)]
fig, ax = plt.subplots(figsize=(8, 4.2))
for place, (name, story, count) in enumerate(outcomes):
    row, column = divmod(place, 2)
    wrong = row != column
    ax.add_patch(plt.Rectangle((column - 0.48, row - 0.46), 0.96, 0.92, linewidth=1.5,
                               facecolor="white" if wrong else "#EEEEEE",
                               edgecolor=INK if wrong else "none", linestyle="--"))
    ax.text(column, row - 0.22, f"{name}: {count}", ha="center", size=13, weight="bold")
    ax.text(column, row - 0.02, story, ha="center", size=12, style="italic")
    ax.plot(column + 0.085 * (np.arange(count) - (count - 1) / 2), [row + 0.23] * count, "o^"[row],
            color=[BLUE, ORANGE][row], markersize=12)
ax.set_xticks([0, 1], ["Predicted 0: silent", "Predicted 1: it sounds"], size=12)
ax.set_yticks([0, 1], ["Truly 0:\nno fire", "Truly 1:\nfire"], size=12)
ax.set(title="Each of 20 trials lands in one box; the dashed boxes are the mistakes",
       xlim=(-0.5, 1.5), ylim=(1.5, -0.5))
ax.spines[:].set_visible(False)
ax.tick_params(length=0)
show(fig, "A two-by-two table with the truth in rows and the alarm's response in columns. The top "
          "row has 10 true negatives and 5 false positives; the bottom row has 1 false negative "
          "and 4 true positives.")

# %% [markdown] slide="Read each name from the back" put="all"
r"""
- The second word is **what the model said**: positive or negative.
- The first word is **whether it was right**: true or false.
- So a **false negative** said "no", wrongly. It is really a *positive* case.
- **Positive means what we are looking for**, not what is good: fire, fraud, disease.
"""

# %% [markdown]
r"""
Statisticians call a false positive a **Type I error** and a false negative a **Type II error**.
"False alarm" and "miss" are easier to keep apart. We will say that the model **flags** a row when
it predicts 1, and that a row is a **real case** when its label is 1.

This table of four counts is the **confusion matrix**. Whenever you meet a classification problem,
in an exam or at work, **sketch it first**: name the positive class, label the rows and columns, and
write in each box what that outcome means for the person concerned.
"""

# %% [markdown] slide="The confusion matrix shows what accuracy hid"
r"""
### Our model's matrix

Here a false positive tells someone that they have diabetes when they have no such diagnosis, and a
false negative tells someone with diabetes that they do not. In code, each box is one pair of
conditions:
"""

# %%
def count_outcomes(y: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    tn = np.sum((y == 0) & (predicted == 0))
    fp = np.sum((y == 0) & (predicted == 1))
    fn = np.sum((y == 1) & (predicted == 0))
    tp = np.sum((y == 1) & (predicted == 1))
    return np.array([[tn, fp], [fn, tp]])


count_outcomes(y_test, predicted)

# %% [markdown]
r"""
scikit-learn's `confusion_matrix` gives the same table. Like all its metrics, it takes **the truth
first**. `ravel` reads the table row by row, which is a handy way to name the counts.
"""

# %%
from sklearn.metrics import confusion_matrix

matrix = confusion_matrix(y_test, predicted)
tn, fp, fn, tp = matrix.ravel()
np.array_equal(matrix, count_outcomes(y_test, predicted))

# %% figure="confusion"
fig, axes = plt.subplots(1, 2, figsize=(8, 3.6))
for ax, name, answers in zip(axes, ["The dummy", "Our model"], [always_no, predicted], strict=True):
    counts = confusion_matrix(y_test, answers)
    plot_confusion(ax, counts, ["no diabetes", "diabetes"])
    ax.set_title(f"{name} misses {counts[1, 0]} of {counts[1].sum()}")
show(fig, f"The dummy misses all {fn + tp} people with diabetes. The model finds {tp} of them, "
          f"misses {fn} and raises {fp} false alarms.")

# %% [markdown]
r"""
Now we can see what the accuracy hid. Of our model's «fp + fn» mistakes, only «fp» are false alarms.
The other «fn» are people with diabetes whom it missed: nearly half of all those whom it was built
to find. (The darker a box, the larger its share of its row.)
"""

# %% claim=true
assert 0.4 < fn / (fn + tp) < 0.5

# %% [markdown] slide="Layouts differ: read the labels before the numbers"
r"""
**Not everyone draws it this way.** scikit-learn puts the truth in the rows and sorts the classes, 0
first. Some books put the predictions in the rows. Many put the positive class first, and medical
texts often do both. Here is our one result, four ways:
"""

# %% figure="layouts" fold=true
# Drawing code: one confusion matrix in four layouts
names = np.array([["TN", "FP"], ["FN", "TP"]])
fig, axes = plt.subplots(1, 4, figsize=(8, 2.8))
layouts = [("scikit-learn", False, [0, 1]), ("Transposed", True, [0, 1]),
           ("Positive first", False, [1, 0]), ("Both changes", True, [1, 0])]
for ax, (title, transposed, order) in zip(axes, layouts, strict=True):
    for row, column in np.ndindex(2, 2):
        box = (order[column], order[row]) if transposed else (order[row], order[column])
        missed = names[box] == "FN"
        ax.add_patch(plt.Rectangle((column - 0.47, row - 0.47), 0.94, 0.94,
                                   color=INK if missed else "#EEEEEE"))
        ax.text(column, row, f"{names[box]}\n{matrix[box]:,}", ha="center", va="center", size=12,
                color="white" if missed else INK)
    ax.set_xticks([0, 1], order)
    ax.set_yticks([0, 1], order)
    ax.set(title=title, xlim=(-0.5, 1.5), ylim=(1.5, -0.5),
           xlabel="True" if transposed else "Predicted",
           ylabel="Predicted" if transposed else "True")
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
fig.suptitle("The misses can turn up in either corner", x=0.01, ha="left")
show(fig, "The same four counts in four layouts. The false negatives are at the bottom left in two "
          "of them and at the top right in the other two.")

# %% [markdown]
r"""
In all four, the correct predictions lie on the main diagonal. Nothing else is safe to assume. If
you swap the arguments and call `confusion_matrix(predicted, y_test)`, you get the transposed table,
with no warning.
"""

# %% claim=true
assert np.array_equal(confusion_matrix(predicted, y_test), matrix.T)

# %% [markdown] slide="Recall and precision ask different questions"
r"""
## 4. Four questions to ask of the matrix

Each of the next metrics picks one row or one column of the matrix, and asks what share of it lies
in one box. So do not memorise four formulas. Ask **"out of whom?"**
"""

# %% [markdown] only="slide"
r"""
**Recall:** of the real cases, how many did we flag? **Precision:** of those flagged, how many are
real? Always ask: *out of whom?*
"""

# %% figure="out_of_whom" fold=true
# Drawing code: the numerator and the denominator of each metric
questions = {"Recall": ("real cases", (1, 1), (1, 0)),
             "Precision": ("those flagged", (1, 1), (0, 1)),
             "Specificity": ("real negatives", (0, 0), (0, 1)),
             "False-positive rate": ("real negatives", (0, 1), (0, 0))}
fig, axes = plt.subplots(1, 4, figsize=(8, 2.9))
for ax, (title, (whom, top, rest)) in zip(axes, questions.items(), strict=True):
    for box in np.ndindex(2, 2):
        fill, ink = {top: (INK, "white"), rest: ("#C8C8C8", INK)}.get(box, ("#F8F8F8", GREY))
        ax.add_patch(plt.Rectangle((box[1] - 0.47, box[0] - 0.47), 0.94, 0.94, color=fill))
        ax.text(box[1], box[0], names[box], ha="center", va="center", size=14, color=ink)
    ax.set(xlim=(-0.5, 1.5), ylim=(1.5, -0.5), xticks=[], yticks=[],
           xlabel=f"out of {whom}\n{names[top]} / ({names[top]} + {names[rest]})")
    ax.set_title(title, loc="center")
    ax.spines[:].set_visible(False)
fig.suptitle("Each metric is the black box, out of the two shaded boxes", x=0.01, ha="left")
show(fig, "Recall is TP out of the bottom row, and precision is TP out of the right-hand column. "
          "Specificity is TN out of the top row, and the false-positive rate is FP out of it.")

# %% [markdown]
r"""
Try them on the smoke alarm, which had TN = 10, FP = 5, FN = 1 and TP = 4.

- **Recall:** *when there is a fire, how often does it sound?* In 4 of 5 fires, so «4 / 5:.2f».
  Recall is also called **sensitivity** and the **true-positive rate**.
- **Precision:** *when it sounds, how often is there a fire?* In 4 of 9 soundings, so «4 / 9:.2f».
- **Specificity:** *when there is no fire, how often does it keep quiet?* In 10 of 15 trials, so
  «10 / 15:.2f». It is the recall of the negative class.
- **False-positive rate:** *when there is no fire, how often does it sound?* In the other 5 of 15,
  so «5 / 15:.2f». It is always 1 − specificity.

The first two questions use the same words in a different order, and have very different answers.
Misses lower the recall. False alarms lower the precision.
"""

# %% claim=true
assert [count for *_, count in outcomes] == [10, 5, 1, 4]

# %% [markdown] slide="Our model by hand, with diabetes as positive" put="math"
r"""
Now our model, with diabetes as the positive class. Accuracy, for comparison, is the diagonal out of
all $m$ test rows.

$$
\begin{aligned}
\text{accuracy} &= \frac{TP + TN}{m} = \frac{«tp» + «tn»}{«len(y_test)»}
  = «(tp + tn) / len(y_test):.4f» \\[6pt]
\text{recall} &= \frac{TP}{TP + FN} = \frac{«tp»}{«tp» + «fn»} = «tp / (tp + fn):.4f» \\[6pt]
\text{precision} &= \frac{TP}{TP + FP} = \frac{«tp»}{«tp» + «fp»} = «tp / (tp + fp):.4f» \\[6pt]
\text{specificity} &= \frac{TN}{TN + FP} = \frac{«tn»}{«tn» + «fp»} = «tn / (tn + fp):.4f» \\[6pt]
\text{false-positive rate} &= \frac{FP}{TN + FP} = \frac{«fp»}{«tn» + «fp»} = «fp / (tn + fp):.4f»
\end{aligned}
$$
"""

# %%
def rates(matrix: np.ndarray) -> dict[str, float]:
    (tn, fp), (fn, tp) = matrix
    return {
        "accuracy": (tp + tn) / (tn + fp + fn + tp),
        "recall": tp / (tp + fn),
        "precision": tp / (tp + fp),
        "specificity": tn / (tn + fp),
    }

# %% [markdown] slide="scikit-learn agrees"
r"""
scikit-learn has a function for the first three. It has none for specificity and needs none: ask for
the recall with class 0 as the positive class.
"""

# %%
from sklearn.metrics import accuracy_score, precision_score, recall_score

# %% put="all"
library = [accuracy_score(y_test, predicted),
           recall_score(y_test, predicted),
           precision_score(y_test, predicted),
           recall_score(y_test, predicted, pos_label=0)]  # specificity

# %% put="output"
pd.DataFrame({"by hand": pd.Series(rates(matrix)), "scikit-learn": library}).round(4)

# %% claim=true
assert np.allclose(list(rates(matrix).values()), library)

# %% [markdown]
r"""
In plain words: **when this model flags someone it is usually right («tp / (tp + fp):.0%»), but it
finds only «tp / (tp + fn):.0%» of the people with diabetes.** It is the opposite of our jumpy smoke
alarm.
"""

# %% [markdown] slide="The dummy's recall is 0, and its precision is 0 / 0"
r"""
And the dummy? Its recall is 0 out of «tp + fn», which exposes it at once. Its precision is 0 out of
0: it flags nobody, so "how often are its flags right?" has no answer. scikit-learn warns you, and
reports 0. We catch the warning here so that we can read it.
"""

# %% put="all"
with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    print("recall:", recall_score(y_test, always_no))
    print("precision:", precision_score(y_test, always_no))
print("warning:", str(caught[0].message).split(" due to")[0])

# %% [markdown] only="slide"
r"""
It flags nobody, so "how often are its flags right?" has no answer.
"""

# %% [markdown]
r"""
Passing `zero_division=0` (or `np.nan`) says what to report instead, and silences the warning. But
take it as news first: your model never predicts the positive class.
"""

# %% [markdown] slide="Predict: the same model in a different crowd" put="all"
r"""
**Predict.** We take our model to a town where only 1 person in 100 has diabetes. Its recall is
still «tp / (tp + fn):.2f», and its specificity «tn / (tn + fp):.3f». Do its accuracy and its
precision go up or down?

<details><summary>Show the answer</summary>

Accuracy goes **up**, and precision **collapses**. Of 10,000 people, 100 have diabetes and it flags
about «100 * tp / (tp + fn):.0f» of them. But it also flags «fp / (tn + fp):.1%» of the other 9,900:
about «9900 * fp / (tn + fp):.0f» false alarms.

So most of its flags are now wrong. Yet it makes only about
«100 * fn / (tp + fn) + 9900 * fp / (tn + fp):.0f» mistakes in all, because there are so few cases
to miss.

</details>
"""

# %% [markdown]
r"""
Recall and specificity each look along one row, so they do not care how large the rows are. Accuracy
and precision mix the two rows, so they do. To see it, resize the rows of our matrix while keeping
the proportions within each:
"""

# %%
def at_prevalence(matrix: np.ndarray, prevalence: float) -> np.ndarray:
    """The share of all people in each box, if the positive row holds `prevalence` of them."""
    within_rows = matrix / matrix.sum(axis=1, keepdims=True)
    return within_rows * [[1 - prevalence], [prevalence]]


pd.Series(rates(at_prevalence(matrix, 0.01))).round(3)

# %% [markdown] slide="As cases get rare, accuracy rises and precision falls"
r"""
**Try:** sweep the prevalence. Where does the dummy overtake the model?
"""

# %% figure="prevalence" fold=true
# Explorer: one model in crowds of different prevalence
percents = [0.5, 1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 12, 14, 16, 18, 20, 25, 30, 35, 40, 45, 50]
grid = np.geomspace(0.5, 50, 80)
curves = pd.DataFrame([rates(at_prevalence(matrix, percent / 100)) for percent in grid])

fig, panels = plt.subplot_mosaic("AC;BC", figsize=(8, 4.3), height_ratios=[1.15, 1])
town, flags, trend = panels["A"], panels["B"], panels["C"]
labels = []
for row, column in np.ndindex(2, 2):
    town.add_patch(plt.Rectangle((column - 0.48, row - 0.45), 0.96, 0.9, color="#EEEEEE"))
    labels.append(town.text(column, row, "", ha="center", va="center", size=13))
town.set_xticks([0, 1], ["not flagged", "flagged"])
town.set_yticks([0, 1], ["no diabetes", "diabetes"])
town.set(title="Of 10,000 people", xlim=(-0.5, 1.5), ylim=(1.5, -0.5))
down, across = np.arange(100) % 5, np.arange(100) // 5
(real,) = flags.plot([], [], "^", color=ORANGE, markersize=7, label="diabetes")
(false,) = flags.plot([], [], "o", color=BLUE, markersize=6, label="false alarm")
flags.set(xlim=(-0.6, 19.6), ylim=(4.7, -0.5), xticks=[], yticks=[])
for ax in (town, flags):
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
trend.plot(grid, curves["accuracy"], color=INK, label="accuracy")
trend.plot(grid, 1 - grid / 100, "--", color=PURPLE, label="dummy's accuracy")
trend.plot(grid, curves["precision"], ":", color=INK, label="precision")
trend.set(xscale="log", xlim=(0.45, 55), ylim=(0, 1.04), xlabel="Prevalence (%, log scale)",
          ylabel="Metric")
trend.set_xticks([0.5, 1, 2, 5, 10, 20, 50], ["0.5", "1", "2", "5", "10", "20", "50"])
trend.minorticks_off()
(marks,) = trend.plot([], [], "o-", color=GREY, markerfacecolor=INK, linewidth=1, markersize=7)
fig.legend(loc="outside lower center", ncols=5, columnspacing=1, handletextpad=0.4, fontsize=10)


def change_crowd(prevalence_percent: float = 2) -> list[plt.Artist]:
    shares = at_prevalence(matrix, prevalence_percent / 100)
    for label, name, share in zip(labels, ["TN", "FP", "FN", "TP"], shares.flat, strict=True):
        label.set_text(f"{name} {10_000 * share:,.0f}")
    now = rates(shares)
    right = round(100 * now["precision"])
    real.set_data(across[:right], down[:right])
    false.set_data(across[right:], down[right:])
    marks.set_data([prevalence_percent] * 2, [now["accuracy"], now["precision"]])
    dummy_accuracy = 1 - prevalence_percent / 100
    return [*labels, real, false, marks, flags.set_title(f"Of 100 flags, {right} are right"),
            trend.set_title(f"Accuracy {now['accuracy']:.3f}; dummy {dummy_accuracy:.3f}")]


explore(fig, change_crowd, "At a prevalence of 2%, most of the people flagged are false alarms. "
        "Accuracy is near 1 and yet below the dummy's.", prevalence_percent=percents)

# %% [markdown]
r"""
**Notice:** the model never changes, yet its precision runs from «curves["precision"].min():.2f» to
«curves["precision"].max():.2f». Below a prevalence of about
«100 / (1 + tp / (tp + fn) * (tn + fp) / fp):.0f»%, the dummy is the more accurate of the two. A
precision or an accuracy means little until you know the prevalence at which it was measured.
"""

# %% claim=true
assert curves["precision"].is_monotonic_increasing and curves["accuracy"].is_monotonic_decreasing
assert np.array_equal(curves["accuracy"] < 1 - grid / 100,
                      grid < 100 / (1 + tp / (tp + fn) * (tn + fp) / fp))
assert rates(at_prevalence(matrix, 0.02))["precision"] < 0.5
assert rates(at_prevalence(matrix, 0.02))["accuracy"] < 0.98
assert np.allclose(curves["recall"], tp / (tp + fn))

# %% [markdown] slide="An ordinary average rewards flagging everyone"
r"""
## 5. One number for both: F1

Recall alone is easy to fake: flag everyone, and it is 1. Precision alone is usually easy too: flag
only the few cases that you are surest of. A good model needs both, and to rank models we would like
a single number that says so.

The ordinary average will not do. Flagging everyone here has a recall of 1 and a precision equal to
the prevalence, «y_test.mean():.2f». That averages to «(1 + y_test.mean()) / 2:.2f», a pass mark for
no work. We want a mean that stays low if *either* number is low. The **harmonic mean** does so:
take the reciprocals, average them, and take the reciprocal again. The harmonic mean of precision
and recall is called **F1**.
"""

# %% [markdown] only="slide"
r"""
We want one number that is high only if precision and recall *both* are.
"""

# %% figure="harmonic_mean" fold=true
# Drawing code: two ways to average a precision with a recall of 1
precisions = np.linspace(0, 1, 101)
fig, ax = plt.subplots(figsize=(8, 3.8))
for mean, color, style, name in [(lambda a: (a + 1) / 2, PURPLE, "--", "ordinary mean"),
                                 (lambda a: 2 * a / (a + 1), INK, "-", "harmonic mean, F1")]:
    ax.plot(precisions, mean(precisions), style, color=color, label=name)
    ax.plot(y_test.mean(), mean(y_test.mean()), "o", color=color, markersize=8)
    ax.text(y_test.mean() + 0.015, mean(y_test.mean()) - 0.06, f"{mean(y_test.mean()):.2f}",
            color=color)
ax.axvline(y_test.mean(), color=GREY, linewidth=1, linestyle=":")
ax.text(y_test.mean() + 0.01, 0.92, "flagging everyone", style="italic")
ax.set(title="A perfect recall cannot rescue F1 from a poor precision", xlim=(0, 1), ylim=(0, 1.02),
       xlabel="Precision (with recall fixed at 1)", ylabel="Mean of precision and recall")
ax.legend(loc="lower right")
show(fig, "With recall fixed at 1, the ordinary mean never falls below 0.5, while the harmonic "
          "mean falls to 0 with the precision.")

# %% [markdown] slide="F1 is the harmonic mean of precision and recall" put="math"
r"""
Why reciprocals? Precision and recall have the same numerator, $TP$, and different denominators.
Turned upside down they share a denominator, and then they add up neatly:

$$
\begin{aligned}
\frac{1}{F_1} &= \frac12 \left( \frac{1}{\text{precision}} + \frac{1}{\text{recall}} \right)
  && \text{the definition} \\[4pt]
&= \frac12 \left( \frac{TP + FP}{TP} + \frac{TP + FN}{TP} \right)
  && \text{put in the counts} \\[4pt]
&= \frac{2\,TP + FP + FN}{2\,TP} && \text{add the fractions} \\[4pt]
F_1 &= \frac{2\,TP}{2\,TP + FP + FN} && \text{turn both sides over}
\end{aligned}
$$

So F1 weighs the cases found against both kinds of mistake. The true negatives, which inflated the
accuracy, do not appear at all. The count form also settles the dummy's case: with $TP = 0$, F1 is 0
even though the precision is undefined.
"""

# %% [markdown] slide="Our model's F1, from the rates or from the counts" put="math"
r"""
If you are given the two rates instead, call them $P$ and $R$. Over a common denominator,
$\frac12 \left( \frac1P + \frac1R \right) = \frac{R + P}{2PR}$, and turning that over gives
$F_1 = \frac{2PR}{P + R}$. For our model, the two routes agree:

$$
\begin{aligned}
F_1 &= \frac{2 \times \text{precision} \times \text{recall}}{\text{precision} + \text{recall}}
  = \frac{2 \times «tp / (tp + fp):.3f» \times «tp / (tp + fn):.3f»}
         {«tp / (tp + fp):.3f» + «tp / (tp + fn):.3f»} = «2 * tp / (2 * tp + fp + fn):.3f» \\[8pt]
F_1 &= \frac{2\,TP}{2\,TP + FP + FN} = \frac{«2 * tp»}{«2 * tp» + «fp» + «fn»}
  = «2 * tp / (2 * tp + fp + fn):.3f»
\end{aligned}
$$
"""

# %%
from sklearn.metrics import f1_score


def harmonic_mean(a: float, b: float) -> float:
    return 2 * a * b / (a + b)


print(f"by hand      {harmonic_mean(tp / (tp + fp), tp / (tp + fn)):.4f}")
print(f"scikit-learn {f1_score(y_test, predicted):.4f}")

# %% [markdown] slide="Predict: make the other class positive" put="all"
r"""
**Predict.** Always predicting 1 earns an F1 of «f1_score(y_test, np.ones_like(y_test)):.2f».
Someone recodes the labels, so that 1 means *no* diabetes, and again always predicts 1. What is
their F1?
"""

# %% put="all"
always_1 = np.ones_like(y_test)
print(f"1 means diabetes:    F1 = {f1_score(y_test, always_1):.3f}")
print(f"1 means no diabetes: F1 = {f1_score(1 - y_test, always_1):.3f}")

# %% [markdown] put="all"
r"""
F1 needs a baseline too, and **every metric must name its positive class**.
"""

# %% [markdown]
r"""
That second model is just our dummy, and it now appears to beat our real model's
«f1_score(y_test, predicted):.2f». (Recoded in the same way, ours would get
«f1_score(1 - y_test, 1 - predicted):.2f».) Always predicting 1 has a recall of 1 and a precision
equal to the prevalence, so its F1 is high whenever the positive class is the common one.
"""

# %% claim=true
assert f1_score(1 - y_test, always_1) > f1_score(y_test, predicted)
assert np.isclose(f1_score(y_test, always_1), harmonic_mean(1, y_test.mean()))
assert f1_score(y_test, always_no) == 0

# %% [markdown] slide="The report lets each class be positive in turn"
r"""
### Everything at once

`classification_report` gives each class a turn as the positive one. **Support** is the number of
rows that truly belong to the class.
"""

# %% put="output"
from sklearn.metrics import classification_report

print(classification_report(y_test, predicted, target_names=["no diabetes", "diabetes"], digits=3))

# %% [markdown] only="slide"
r"""
**Support** is the number of rows that truly belong to the class.
"""

# %% [markdown] slide="Macro counts classes equally; weighted counts people" put="math"
r"""
The `diabetes` row holds the numbers that we worked out, and the recall of `no diabetes` is the
specificity. The last two rows average over the classes. The **macro average** gives each class an
equal say. The **weighted average** gives each a say in proportion to its support. For recall:

$$
\begin{aligned}
\text{macro recall} &= \frac{«tn / (tn + fp):.4f» + «tp / (tp + fn):.4f»}{2}
  = «recall_score(y_test, predicted, average="macro"):.3f» \\[8pt]
\text{weighted recall} &= \frac{«tn + fp» \times «tn / (tn + fp):.4f»
  + «tp + fn» \times «tp / (tp + fn):.4f»}{«len(y_test)»}
  = «recall_score(y_test, predicted, average="weighted"):.3f»
\end{aligned}
$$

The other columns work in the same way. (So macro F1 is the ordinary mean of the two classes' F1s.)
The weighted recall is nothing new. Support times recall is the number of the class predicted
correctly, so the numerator is $TN + TP$, and weighted recall is just the accuracy again. Weighted
averages let the large class drown the small one. If you care about the small one, read its own row.
"""

# %% [markdown] only="slide"
r"""
The weighted recall is just the accuracy again: the large class drowns the small one.
"""

# %% claim=true
assert np.isclose(recall_score(y_test, predicted, average="weighted"), (tn + tp) / len(y_test))
assert np.isclose(f1_score(y_test, predicted, average="macro"),
                  f1_score(y_test, predicted, average=None).mean())

# %% [markdown] slide="Choose the metric by asking which mistake hurts"
r"""
## 6. Which metric, and is the model any good?

No formula chooses the metric. Sketch the matrix, and ask which mistake hurts more.
"""

# %% [markdown] put="all"
r"""
| Problem (positive class) | The worse mistake | Lead with | Also report |
|---|---|---|---|
| Screening (ill) | a miss: it goes untreated | recall | precision |
| Spam filter (spam) | a false alarm: real mail is lost | precision | recall |
| Rare events (fraud) | both hurt | F1, not accuracy | precision, recall |
| Even classes, equal costs | neither | accuracy | the baseline |
"""

# %% [markdown]
r"""
Screening can put up with false alarms because a second test will clear them. A spam filter can put
up with misses because you can delete the odd advertisement yourself. Judged as a screening tool,
our model is poor.

We also owe it a tougher baseline than the dummy. **HbA1c is itself a diagnostic test**: a result of
6.5% or more is a standard criterion for diabetes. So we have handed the model something close to
the answer, and a doctor could use that one number with no model at all. Let us try that rule, and
also a model that must manage without HbA1c.
"""

# %% [markdown] slide="Predict: nine measurements against one rule" only="slide"
r"""
HbA1c is itself a test for diabetes.
"""

# %% [markdown] put="all"
r"""
**Predict.** Which of these has the highest F1 for diabetes, and which the lowest?

- Our model, with all nine measurements.
- The doctor's rule: flag anyone whose HbA1c is at least 6.5.
- A model with the eight measurements other than HbA1c.
"""

# %%
others = measurements[1:]
without_hba1c = make_pipeline(StandardScaler(), LogisticRegression()).fit(X_train[others], y_train)
rivals = {
    "dummy": always_no,
    "model without HbA1c": without_hba1c.predict(X_test[others]),
    "model": predicted,
    "rule: HbA1c ≥ 6.5": (X_test["hba1c"] >= 6.5).to_numpy(dtype=int),
}
table = pd.DataFrame({
    name: {"accuracy": accuracy_score(y_test, answers),
           "precision": precision_score(y_test, answers, zero_division=np.nan),
           "recall": recall_score(y_test, answers), "F1": f1_score(y_test, answers)}
    for name, answers in rivals.items()
}).T

# %% slide="A one-line rule beats the model's F1" figure="rivals" fold=true
# Drawing code: four classifiers on four metrics
fig, axes = plt.subplots(1, 4, figsize=(8, 3.1), sharey=True)
for ax, metric in zip(axes, table, strict=True):
    bars = ax.barh(table.index, table[metric].fillna(0), color=[GREY, GREY, INK, PURPLE])
    ax.bar_label(bars, [f"{value:.3f}".replace("nan", "undefined") for value in table[metric]],
                 padding=3)
    ax.set(title=metric.capitalize(), xlim=(0, 1.45), xticks=[])
    ax.spines["bottom"].set_visible(False)
    ax.tick_params(length=0)
axes[0].invert_yaxis()
fig.suptitle("Accuracy barely tells them apart; recall and F1 do", x=0.01, ha="left")
show(fig, "With diabetes as positive, all four classifiers have similar accuracy. Recall and F1 "
          "rise from the dummy, through the model without HbA1c and the full model, to the rule. "
          "The full model has the best precision.")

# %% [markdown]
r"""
Two humbling results. The plain rule has a higher F1 than our model,
«table["F1"].iloc[3]:.3f» against «table["F1"].iloc[2]:.3f». And without HbA1c the recall falls to
«table["recall"].iloc[1]:.3f», behind a respectable-looking accuracy of
«table["accuracy"].iloc[1]:.1%».

HbA1c also shows a limit of our label, which records a diagnosis and not the disease. Of the model's
«fp» false alarms, «np.sum(predicted * rivals["rule: HbA1c ≥ 6.5"] > y_test)» have an HbA1c of 6.5
or more, and may have diabetes without knowing it. A metric can only be as true as its labels.

Do not write the model off yet. It is more precise than the rule and finds fewer cases, which
suggests that it is too cautious. It flags someone only when $p > 0.5$, and we never chose that 0.5:
it came with `predict`. [Lesson 06](06_thresholds_roc_pr.ipynb) moves the threshold, and
[lesson 07](07_cross_validation.ipynb) chooses it honestly and asks whether gaps of this size are
more than luck.
"""

# %% [markdown] only="slide"
r"""
Our model may just be too cautious. Who chose its threshold of 0.5?
"""

# %% claim=true
assert table["F1"].is_monotonic_increasing and table["recall"].is_monotonic_increasing
assert table["precision"].idxmax() == "model" and np.ptp(table["accuracy"]) < 0.08
assert abs(table["accuracy"].iloc[2] - table["accuracy"].iloc[3]) < 0.002

# %% [markdown] put="none"
r"""
## Going further: when one mistake matters more

F1 gives precision and recall an equal say. The **F-beta** metric tilts the balance. In its
denominator, each miss counts as $\beta^2$ false alarms:

$$F_\beta = \frac{(1 + \beta^2)\,TP}{(1 + \beta^2)\,TP + \beta^2 FN + FP}$$

With $\beta = 1$ this is F1. As $\beta$ grows it approaches the recall, and as $\beta$ shrinks to 0
it becomes the precision. So who wins depends on what you value:
"""

# %%
from sklearn.metrics import fbeta_score

pd.DataFrame({
    f"β = {beta}": {name: fbeta_score(y_test, rivals[name], beta=beta) for name in list(rivals)[2:]}
    for beta in [0.5, 1, 2]
}).round(3)

# %% [markdown] put="none"
r"""
The model wins at $\beta = 0.5$, and the rule at 1 and 2. If you can put a price on
each mistake, you can do better than any of these, and minimise the bill itself:
see [lesson 10](10_calibration_and_costs.ipynb).

One more name that you will meet: the macro average of recall is also called **balanced accuracy**.
It is the accuracy that the model would have at a prevalence of 50%, the right-hand end of the
explorer. Any model that always gives the same answer gets 0.5, however rare the positive class is.
"""

# %% claim=true
assert [fbeta_score(y_test, predicted, beta=b) > fbeta_score(y_test, rivals["rule: HbA1c ≥ 6.5"],
        beta=b) for b in (0.5, 1, 2)] == [True, False, False]
assert np.isclose(fbeta_score(y_test, predicted, beta=2), 5 * tp / (5 * tp + 4 * fn + fp))
assert np.isclose(curves["accuracy"].iloc[-1], recall_score(y_test, predicted, average="macro"))
assert all(recall_score(y_test, same, average="macro") == 0.5 for same in (always_no, always_1))

# %% [markdown] slide="Recap"
r"""
## Recap
"""

# %% [markdown] put="all"
r"""
- scikit-learn's layout is `[[TN, FP], [FN, TP]]`. Name the positive class, and sketch it first.
- Recall is out of the real cases, precision out of those flagged, and specificity out of the real
  negatives.
- Accuracy and precision move with the prevalence. With a rare class, doing nothing is accurate.
- F1, the harmonic mean, is high only if precision and recall both are.
- Choose the metric by which mistake hurts, and quote it beside a baseline.
"""

# %% [markdown]
r"""
## Quiz
"""

# %% [markdown] slide="Quiz: read the matrix" put="all"
r"""
**1.** scikit-learn's confusion matrix is `[[140, 10], [20, 30]]`. What is the recall of class 1?

- **A.** «30 / 40:.2f»
- **B.** «170 / 200:.2f»
- **C.** «30 / 50:.2f»
- **D.** «140 / 150:.2f»

<details><summary>Show the answer</summary>

**C.** The real cases are the bottom row, and the model found 30 of those 50.

A is the precision, 30 of 40; you also get it by swapping FP and FN. B is the accuracy. D is the
specificity, which is the recall of class 0.

</details>
"""

# %% [markdown] slide="Quiz: an impressive detector" put="all"
r"""
**2.** One card payment in 500 is fraud. A fraud detector is 99.8% accurate. What can you conclude?

- **A.** It may never catch a single fraud.
- **B.** It catches 99.8% of frauds.
- **C.** 99.8% of its alerts are real frauds.
- **D.** It is worthless.

<details><summary>Show the answer</summary>

**A.** Passing every payment is right 499 times in 500, which is 99.8%.

B mistakes accuracy for recall, and C mistakes it for precision. D goes too far: a detector that
caught every fraud, with one false alarm for each, would have the same accuracy and be very useful.

</details>
"""

# %% [markdown] slide="Quiz: F1" put="all"
r"""
**3.** A model has a precision of 0.9 and a recall of 0.1. What is its F1?

- **A.** «(0.9 + 0.1) / 2:.2f»
- **B.** «0.9 * 0.1:.2f»
- **C.** We cannot tell without the true negatives.
- **D.** «harmonic_mean(0.9, 0.1):.2f»

<details><summary>Show the answer</summary>

**D.** It is $2 \times 0.9 \times 0.1 / (0.9 + 0.1)$, which is close to the smaller of the two.

A is the ordinary mean. B forgets the 2, and cannot be right, since a mean lies between its two
numbers. As for C, the true negatives play no part in F1.

</details>
"""

# %% [markdown] slide="Quiz: a change of crowd" put="all"
r"""
**4.** A test moves from a hospital, where the disease is common, to the general public, where it is
rare. Its recall and specificity stay at 0.9. What else happens?

- **A.** Its false-positive rate rises.
- **B.** Its precision falls.
- **C.** Its accuracy rises.
- **D.** Nothing: it is the same test.

<details><summary>Show the answer</summary>

**B.** There are fewer real cases to flag, and more healthy people to raise false alarms.

A confuses the *number* of false alarms with their rate, which is 1 − specificity. C held for our
model only because it was better on negatives than on positives; this test is right about 90% of
each class, and so of any mixture. D forgets that precision depends on the crowd as well.

</details>
"""

# %% claim=true
assert np.allclose(list(rates(np.array([[140, 10], [20, 30]])).values()),
                   [170 / 200, 30 / 50, 30 / 40, 140 / 150])
assert rates(np.array([[498, 1], [0, 1]]))["accuracy"] == 499 / 500 == 0.998
assert all(np.isclose(rates(at_prevalence(np.array([[9, 1], [1, 9]]), share))["accuracy"], 0.9)
           for share in (0.01, 0.4))
assert (rates(at_prevalence(np.array([[9, 1], [1, 9]]), 0.01))["precision"]
        < rates(at_prevalence(np.array([[9, 1], [1, 9]]), 0.4))["precision"])

# %% [markdown] put="none"
r"""
**Practise:** [exercises for this lesson](exercises/05_diabetes_metrics.ipynb).

**Next:** our model misses too many cases. What happens if it flags people more readily?
[06 · Thresholds, ROC and PR curves](06_thresholds_roc_pr.ipynb)
"""
