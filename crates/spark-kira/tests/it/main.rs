//! Offline renders, checked sample by sample against what the sequence says.

mod buses;
mod files;
mod gain;
mod late;
mod loops;
mod space;
mod studio;
mod transport;
