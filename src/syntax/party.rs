//! The lines of a party.

use super::ast::PartyLine;
use super::grammar::{Pair, Parsed, Reader, Rule, next};
use crate::model::party::Demand;

impl Reader<'_> {
    pub fn party_line(&self, pair: Pair) -> Parsed<PartyLine> {
        let mut parts = pair.into_inner();
        let first = next(&mut parts);
        Ok(match first.as_rule() {
            Rule::furniture => self.furniture(first)?,
            Rule::kw_guests => PartyLine::Guests(self.places(parts)?),
            Rule::kw_sittings => PartyLine::Sittings(self.primary(next(&mut parts))?),
            Rule::kw_keep => PartyLine::Keep(self.expression(next(&mut parts))?),
            _ => self.party_rule(first)?,
        })
    }

    fn furniture(&self, pair: Pair) -> Parsed<PartyLine> {
        let mut parts = pair.into_inner();
        let [word, which, _, seats] = [(); 4].map(|()| next(&mut parts));
        let seats = self.primary(seats)?;
        let is_straight = parts.next().is_some();
        Ok(match word.as_rule() {
            Rule::kw_table => PartyLine::Table { name: self.place(which)?, seats, is_straight },
            _ => PartyLine::Tables { quantity: self.primary(which)?, seats, is_straight },
        })
    }

    fn party_rule(&self, pair: Pair) -> Parsed<PartyLine> {
        let mut parts = pair.into_inner().peekable();
        let mut demand = Demand::Seat;
        let mut guests = Vec::new();
        let [mut table, mut weight] = [None, None];
        let is_a_wish = parts.next_if(|part| part.as_rule() == Rule::kw_prefer).is_some();
        while let Some(part) = parts.next() {
            match part.as_rule() {
                Rule::kw_seat | Rule::kw_mix => {}
                Rule::kw_together => demand = Demand::Together,
                Rule::kw_separate => demand = Demand::Separate,
                Rule::kw_beside => demand = Demand::Beside,
                Rule::kw_apart => demand = Demand::Apart,
                Rule::kw_tables => demand = Demand::MixTables,
                Rule::kw_neighbours => demand = Demand::MixNeighbours,
                Rule::kw_at => table = parts.next(),
                Rule::kw_weight => weight = parts.next(),
                _ => guests.push(self.place(part)?),
            }
        }
        let table = table.map(|table| self.place(table)).transpose()?;
        let weight = weight.map(|weight| self.primary(weight)).transpose()?;
        Ok(PartyLine::Rule { demand, guests, table, is_a_wish, weight })
    }
}
