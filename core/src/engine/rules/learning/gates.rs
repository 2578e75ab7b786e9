//! Clause learning on gates alone, for a question that is not about passages.

use std::cell::Cell;
use std::rc::Rc;

use batsat::{SolverInterface, lbool};

use super::clauses::{Clauses, Stop};
use super::theory::{Metered, Pieces};
use crate::base::budget::{Halt, Meter};
use crate::engine::rules::problem::Topology;
use crate::model::rules::circuit::{Circuit, Signal};

/// Whether each of the `asked` is on, in some way to meet the `demands`.
pub(in crate::engine) fn satisfy(
    circuit: &Circuit,
    demands: &[Signal],
    asked: &[Signal],
    meter: &mut Meter,
) -> Result<Option<Vec<bool>>, Halt> {
    let stop = Rc::<Cell<bool>>::default();
    let mut clauses = Clauses::new(Stop(Rc::clone(&stop)));
    let literals =
        asked.iter().map(|&signal| clauses.literal(circuit, signal, meter)).collect::<Result<Vec<_>, _>>()?;
    for &demand in demands {
        clauses.demand(circuit, demand, None, meter)?;
    }
    let pieces = &mut Pieces::new(Topology { is_connected: false, is_acyclic: false, has_no_forks: false }, 0, &[]);
    let mut theory = Metered { pieces, meter, stop: &stop, halt: None };
    let outcome = clauses.solver.solve_limited_th(&mut theory, &[]);
    if let Some(halt) = theory.halt {
        return Err(halt);
    }
    let is_on = |literal| clauses.solver.value_lit(literal) == lbool::TRUE;
    Ok((outcome == lbool::TRUE).then(|| literals.into_iter().map(is_on).collect()))
}
