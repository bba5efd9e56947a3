// Random streams. They give the same numbers as in C++.

/// One of the kit's random streams, whose state the world holds.
#[derive(Clone, Copy)]
pub struct Random<'a> {
    context: &'a Context,
    stream: Name,
}

impl<'a, S> World<'a, S> {
    pub fn random(&self) -> Random<'a> {
        self.random_stream(Name::NONE)
    }

    /// A stream of its own, whose numbers do not depend on the kit's other draws.
    pub fn random_stream(&self, stream: Name) -> Random<'a> {
        let context = self.context;
        Random { context, stream }
    }
}

impl Random<'_> {
    pub fn bits(&self) -> u64 {
        let mut drawn = 0;
        host!(self.context, random.bits(self.stream.0, &mut drawn, 1));
        drawn
    }

    /// `bound` must not be zero.
    pub fn below(&self, bound: u64) -> u64 {
        let mut drawn = 0;
        host!(self.context, random.below(self.stream.0, bound, &mut drawn));
        drawn
    }

    /// Both ends are included.
    pub fn between(&self, lowest: i64, highest: i64) -> i64 {
        if highest < lowest {
            fail("a random range ends below its start")
        }
        let offset = match highest.abs_diff(lowest).checked_add(1) {
            Some(count) => self.below(count),
            None => self.bits(),
        };
        lowest.wrapping_add(offset as i64)
    }

    /// From 0 up to, but not including, 1.
    pub fn unit(&self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn chance(&self, probability: f64) -> bool {
        self.unit() < probability
    }

    /// One of `items`, in proportion to its weight, with one draw. None if no weight is positive.
    pub fn pick<'i, T>(&self, items: &'i [T], weight: impl Fn(&T) -> f64) -> Option<&'i T> {
        let weighted = || items.iter().filter(|item| weight(item) > 0.0);
        let last = weighted().next_back()?;
        let mut rest = self.unit() * weighted().map(&weight).sum::<f64>();
        let picked = weighted().find(|item| {
            rest -= weight(item);
            rest < 0.0
        });
        picked.or(Some(last))
    }
}
