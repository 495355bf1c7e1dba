mod choices;
mod guarantees;
mod staging;
mod support;
