//! Makes rules of the arrays that a problem statement writes out in order, such as
//! `1 = a_1 < a_2 < ... < a_n`. Such an array is a *series*.
//!
//! To *adopt* a rule is to add it to the spec if the samples keep to it.

use super::binder::{Binder, Firmness};
use crate::input::spec::Variable;
use crate::input::statement::names::base_name;
use crate::input::statement::{Scope, Series};

impl Binder<'_> {
    pub(super) fn bind_written_orders(&mut self) {
        for (index, sentence) in self.statement.sentences.iter().enumerate() {
            if !matches!(sentence.scope, Scope::Guarantee | Scope::Description) {
                continue;
            }
            for series in &sentence.series {
                let written = &sentence.tokens[series.position].text;
                let arrays = self.variables_named(written, index);
                if let Some(order) = series.order
                    && arrays.is_empty()
                {
                    self.add_doubt(&format!("{} is {order}", base_name(written)));
                }
                for array in arrays {
                    for rule in self.rules_of_series(series, array) {
                        if !self.adopt(&rule, Firmness::Stated) {
                            self.add_doubt(&rule);
                        }
                    }
                }
            }
        }
    }

    fn rules_of_series(&self, series: &Series, array: Variable) -> Vec<String> {
        let name = self.name(array);
        let mut rules: Vec<String> = Vec::new();
        if let Some(order) = series.order {
            rules.push(format!("{name} is {order}"));
        }
        if let Some(value) = &series.first_value {
            rules.push(format!("{name}[1] = {value}"));
        }
        if let Some(value) = &series.last_value {
            let length = self.observations[array].column_length.as_ref();
            let last = length.map_or("*".to_owned(), |length| length.text(&self.spec.names));
            rules.push(format!("{name}[{last}] = {value}"));
        }
        rules
    }
}
