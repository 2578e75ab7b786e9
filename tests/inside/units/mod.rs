//! Single parts, each on chosen cases.

mod clauses;
mod commands;
mod completion;
mod decimal;
mod fixed_samples;
mod fixed_seatings;
mod floor;
mod fourier;
mod free_seatings;
mod keywords;
mod manual;
mod menage;
mod permanent;
mod plain_line;
mod round_table;
mod shapes;
mod sieve;
mod slips;
mod sources;
mod squeezed;
mod tokens;
mod wording;
