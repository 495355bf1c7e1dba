//! Conditions, gains and time limits against answers worked out from the rules alone, and bounds on branching.

mod conditions;
mod gains;
mod termination;
mod time_limits;
