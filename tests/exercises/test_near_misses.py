"""Wrong answers that agree with the solution on most inputs. Luck must not earn their marks."""

from dataclasses import replace

import pytest

from linreg_course.checker.judge import judge
from linreg_course.checker.observe import observe
from linreg_course.checker.sheet import find

NEAR_MISSES = [
    ("04.best_on_grid", "best = (m, c)", "best = (m, abs(c))"),
    ("05.start_from_ends", "return m, c", "return m, abs(c)"),
    ("05.uneven_cost", "e > 0", "e > 0.5"),
    ("05.uneven_cost", "e > 0", "e > e.mean()"),
    ("05.uneven_gradients", "e > 0", "e > 0.5"),
    ("05.uneven_gradients", "e > 0", "e > e.mean()"),
    ("05.limited_update", "dc, -limit, limit", "dc, -limit, 2 * limit"),
    ("05.original_line", "return m, c", "return m, abs(c)"),
    ("05.original_line", "c_z *", "abs(c_z) *"),
    ("05.halving_run", "abs(dm)", "dm"),
    ("05.halving_run", "abs(dc)", "dc"),
    ("05.halving_run", "2) > uneven_cost(x, y, m, c, 2)", "1) > uneven_cost(x, y, m, c, 1)"),
    ("05.halving_run", "new_c, 2) >", "new_c, 1) >"),
    ("05.halving_run", "> uneven_cost(x, y, m, c, 2)", "> uneven_cost(x, y, m, c, 1)"),
    ("05.descend", "return m, c", "return m, abs(c)"),
    ("09.share_outside", "q3 + 1.5", "q3 + 2"),
    ("09.share_outside", "q1 - 1.5", "q1 - 2"),
    ("09.share_outside", "q3 + 1.5 *", "q3 + 1.5 +"),
    ("09.share_outside", "q1 - 1.5 * (q3 - q1)", "q1 - (1.5 + (q3 - q1))"),
    ("11.bootstrap_stderr", "np.std(slopes", "np.std(np.abs(slopes)"),
    ("13.smeared_prices", "np.exp(new_logs)", "np.sort(np.exp(new_logs))"),
    ("13.boosting_step", "e[above].mean()", "abs(e[above].mean())"),
    ("13d.crossing_point", "-b[2] / b[3]", "abs(b[2] / b[3])"),
    ("13d.crossing_point", "-b[2] / b[3]", "abs(b[2]) / b[3]"),
    ("13d.crossing_point", "-b[2] / b[3]", "-b[2] / abs(b[3])"),
    ("13d.honest_t", 'fit.params["x"] / fit.stderr["x"]', 'fit.params["x"]'),
    ("13g.future_miss", "np.argsort(time)", "np.argsort(y)"),
    ("13g.future_miss", "y[past]", "np.sort(y[past])"),
    ("13g.new_group_miss", "np.sum(np.abs(", "np.abs(np.sum("),
    ("13g.repeat_sales_growth", "np.diff(price)", "np.abs(np.diff(price))"),
    ("13g.repeat_sales_growth", "np.sum(u * v)", "abs(np.sum(u * v))"),
]  # fmt: skip


@pytest.mark.parametrize(("question_id", "old", "new"), NEAR_MISSES)
def test_the_fixed_examples_alone_refuse_it(question_id, old, new):
    question = replace(find(question_id), random=None, scratch=False, banned=())
    outcomes = observe(question, question.variant((old, new)), 0)
    assert not any(outcome.error for outcome in outcomes)
    assert judge(question, outcomes, 0).status == "wrong"
