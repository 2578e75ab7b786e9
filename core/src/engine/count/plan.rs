//! Chooses among the counting methods by their own estimates of their effort.

use crate::engine::walks::powers;
use crate::model::query::By;
use std::rc::Rc;

use super::method::{Method, Offer, Purpose, Request};
use super::{anchored, clusters, euler, frontier_sweep, lattice, pieces, plain, spanning, subsets};
use crate::base::budget::{Budget, Halt, Meter, unless_spent};
use crate::engine::{rules, search};
use crate::model::needs::{Needs, needs};
use crate::model::query::Query;

pub struct Bidder {
    pub name: &'static str,
    supports: Needs,
    /// Whether it can find particular walks, as well as count them.
    can_pick: bool,
    /// Whether it can keep counts apart by steps or length; and by turns too, if it supports those.
    spreads: bool,
    /// Whether it takes time to prepare its offer: a few percent of its effort, or of its rival's if that is less.
    is_slow_to_offer: bool,
    /// It may still decline, as when the maze is not of the shape that it is good at.
    pub offer: fn(Request) -> Offer,
}

impl Bidder {
    const fn counts(name: &'static str, offer: fn(Request) -> Offer, supports: Needs) -> Bidder {
        Bidder { name, supports, can_pick: false, spreads: false, is_slow_to_offer: false, offer }
    }

    const fn picks(name: &'static str, offer: fn(Request) -> Offer, supports: Needs) -> Bidder {
        Bidder { can_pick: true, ..Bidder::counts(name, offer, supports) }
    }

    const fn spreading(self) -> Bidder {
        Bidder { spreads: true, ..self }
    }

    const fn slowly(self) -> Bidder {
        Bidder { is_slow_to_offer: true, ..self }
    }
}

/// Those whose offers are cheap to prepare, or hard to beat, come first.
pub static BIDDERS: &[Bidder] = &[
    Bidder::picks("nothing", plain::offer_nothing, Needs::all()).spreading(),
    Bidder::counts("determinant", spanning::offer, needs![TREES, VIA]),
    Bidder::counts("powers", plain::offer_powers, powers::SUPPORTS),
    Bidder::counts("recurrence", plain::offer_recurrence, needs![WALKS, LONGEST, STOPS, BOUNDS, ANY_MAZE, SPELLING]),
    Bidder::picks("acyclic", plain::offer_acyclic, needs![ROUTES, TRAILS, WALKS, USUAL_CLAUSES, SPELLING, TURNS])
        .spreading(),
    Bidder::counts("chain", pieces::offer, needs![ROUTES, EXTREMES, STOPS, ONE_WAY]),
    Bidder::counts("pieces", pieces::offer, needs![CYCLES, USUAL_CLAUSES]),
    Bidder::counts("complement", super::complement::offer, needs![ROUTES, TRAILS, CYCLES, STOPS, BOUNDS, ANY_MAZE]),
    Bidder::picks("euler", euler::offer, euler::SUPPORTS),
    Bidder::counts("lattice", lattice::offer, needs![ROUTES, CYCLES, VIA, STEP_BOUNDS]).spreading(),
    Bidder::picks("subsets", subsets::offer, needs![ROUTES, EXTREMES, VIA, BOUNDS, ANY_MAZE]),
    Bidder::counts("clusters", clusters::offer, needs![ROUTES, STEP_BOUNDS]).slowly(),
    Bidder::picks("legs", super::legs::offer, super::legs::SUPPORTS),
    Bidder::picks("anchored", anchored::offer, needs![CYCLES, USUAL_CLAUSES]).slowly(),
    Bidder::picks("sweep", frontier_sweep::offer, needs![ROUTES, TRAILS, CYCLES, USUAL_CLAUSES]).spreading().slowly(),
    Bidder::picks("strands", super::strands::offer, needs![ROUTES, TRAILS, CYCLES, USUAL_CLAUSES, TURNS, JOINING])
        .spreading()
        .slowly(),
    Bidder::picks("forgetting", plain::offer_forgetting, needs![ROUTES, TRAILS, USUAL_CLAUSES, SPELLING]),
    Bidder::picks("search", plain::offer_search, search::SUPPORTS).spreading(),
    Bidder::picks(
        "learning",
        rules::learning::offer,
        needs![ROUTES, TRAILS, CYCLES, UNWALKED, USUAL_CLAUSES, SPELLING, TURNS, JOINING, RULES],
    )
    .spreading(),
    Bidder::picks("rules", rules::sweep::offer, needs![ROUTES, CYCLES, UNWALKED, USUAL_CLAUSES, TURNS, JOINING, RULES])
        .spreading()
        .slowly(),
];

/// The methods that can take a question.
pub fn bidders(query: &Query, purpose: Purpose) -> impl Iterator<Item = &'static Bidder> + use<> {
    let needs = query.needs();
    BIDDERS
        .iter()
        .filter(move |bidder| bidder.supports.contains(needs) && (bidder.can_pick || purpose != Purpose::Pick))
}

/// An offer of less effort than this is taken without asking further.
const NEGLIGIBLE_EFFORT: f64 = 1e4;

/// What is done with a method: to count, or to pick.
pub(super) type Attempt<'a, T> = &'a dyn Fn(&dyn Method, &mut Meter) -> Result<T, Halt>;

#[derive(Default)]
pub(super) struct Plan {
    /// Cheapest first.
    methods: Vec<Rc<dyn Method>>,
}

impl Plan {
    pub fn new(request: Request) -> Result<Plan, Halt> {
        Plan::quick(request)?.with_offers(request, |bidder| bidder.is_slow_to_offer)
    }

    fn quick(request: Request) -> Result<Plan, Halt> {
        Plan::default().with_offers(request, |bidder| !bidder.is_slow_to_offer)
    }

    fn with_offers(&self, mut request: Request, is_asked: fn(&Bidder) -> bool) -> Result<Plan, Halt> {
        let mut methods = self.methods.clone();
        request.rival = request.rival.min(self.effort());
        let tells = |bidder: &Bidder| {
            request
                .telling
                .by
                .is_none_or(|by| bidder.spreads && (by != By::Turns || bidder.supports.contains(Needs::TURNS)))
        };
        for bidder in bidders(request.query, request.purpose).filter(|bidder| is_asked(bidder) && tells(bidder)) {
            if request.rival > NEGLIGIBLE_EFFORT
                && let Some(method) = (bidder.offer)(request)?
            {
                request.rival = request.rival.min(method.effort());
                methods.push(method.into());
            }
        }
        methods.sort_by(|a, b| a.effort().total_cmp(&b.effort()));
        Ok(Plan { methods })
    }

    pub fn describe(&self) -> Result<String, Halt> {
        Ok(self.methods.first().ok_or(Halt::NoMethod)?.describe())
    }

    pub fn effort(&self) -> f64 {
        self.methods.first().map_or(f64::INFINITY, |method| method.effort())
    }

    /// Plans no more than the question turns out to need. In each round, the methods that may be lucky get a larger
    /// ration, and the slow offers more time, until one offer is so good that another round would be a waste.
    pub fn answer<T>(request: Request, attempt: Attempt<T>) -> Result<T, Halt> {
        /// How many times a round's ration an estimate must be, for the round to be worth it.
        const ODDS: f64 = 200.0;
        const LAST_RATION: f64 = 3e7;
        let (quick, budget) = (Plan::quick(request)?, request.budget);
        let mut ration = 1e5 + 100.0 * request.query.graph.passage_count() as f64;
        while ration < LAST_RATION {
            let plan =
                quick.with_offers(Request { rival: ODDS * ration, ..request }, |bidder| bidder.is_slow_to_offer)?;
            if plan.effort() <= ODDS * ration {
                return plan.run(budget, attempt);
            }
            for method in plan.methods.iter().filter(|method| method.may_be_lucky()) {
                if let Some(answer) = unless_spent(attempt(&**method, &mut budget.rationed(ration as u64)))? {
                    return Ok(answer);
                }
            }
            ration *= 8.0;
        }
        budget.announce("looking for the best order in which to sweep the maze".into());
        quick.with_offers(request, |bidder| bidder.is_slow_to_offer)?.run(budget, attempt)
    }

    /// Estimates can be far out. A method that has used much more than the next one's estimate gives way to it.
    pub fn run<T>(&self, budget: &Budget, attempt: Attempt<T>) -> Result<T, Halt> {
        const PATIENCE: f64 = 8.0;
        let mut queue: Vec<(f64, &dyn Method)> =
            self.methods.iter().map(|method| (method.effort(), &**method)).collect();
        while let Some(&(_, method)) = queue.first() {
            let ration = queue.get(1).map_or(f64::INFINITY, |&(next, _)| PATIENCE * next.max(NEGLIGIBLE_EFFORT));
            budget.announce(format!("{}\n{}", method.describe(), method.advice()));
            if let Some(answer) = unless_spent(attempt(method, &mut budget.rationed(ration as u64)))? {
                return Ok(answer);
            }
            queue[0].0 = ration;
            queue.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        Err(Halt::NoMethod)
    }
}
