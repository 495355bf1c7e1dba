//! Every change is held against what earlier releases froze.

mod consumer_0_1;
mod consumer_0_1_1;
mod stored_v1;
mod stored_v1_1;
