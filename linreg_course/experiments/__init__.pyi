from .assumptions import break_an_assumption as break_an_assumption
from .assumptions import choose_a_transform as choose_a_transform
from .assumptions import drag_a_point as drag_a_point
from .baselines import group_by as group_by
from .baselines import one_guess as one_guess
from .best_line import guess_correlation as guess_correlation
from .best_line import line_by_eye as line_by_eye
from .collinearity import drop_columns as drop_columns
from .collinearity import overlapping_columns as overlapping_columns
from .cost_curves import linked_costs as linked_costs
from .cost_curves import roll_downhill as roll_downhill
from .cost_curves import step_through_cycles as step_through_cycles
from .descent import batch_size as batch_size
from .descent import learning_rate as learning_rate
from .descent import scaling as scaling
from .descent import your_gradient as your_gradient
from .metrics import add_noise as add_noise
from .metrics import move_one_sale as move_one_sale
from .multiple import switch_columns as switch_columns
from .multiple import turn_the_plane as turn_the_plane
from .pipeline import price_a_house as price_a_house
from .preparing import leaky_score as leaky_score
from .preparing import outlier_fence as outlier_fence
from .start import price_per_foot as price_per_foot

__all__: list[str]
