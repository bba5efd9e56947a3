// Random streams. They give the same numbers as in C++.

/// One of the kit's deterministic random streams. The stream's state is stored in the world.
#[derive(Clone, Copy)]
pub struct Random<'a> {
    context: &'a Context,
    stream: Name,
}

impl<'a, S> World<'a, S> {
    /// Returns the kit's default random stream.
    pub fn random(&self) -> Random<'a> {
        self.random_stream(Name::NONE)
    }

    /// Returns a named stream. Draws from one stream never affect another.
    pub fn random_stream(&self, stream: Name) -> Random<'a> {
        let context = self.context;
        Random { context, stream }
    }
}

impl Random<'_> {
    /// Draws 64 random bits.
    pub fn bits(&self) -> u64 {
        let mut drawn = 0;
        host!(self.context, random.bits(self.stream.0, &mut drawn, 1));
        drawn
    }

    /// Draws an integer from 0 up to, but not including, `bound`, which must not be zero.
    pub fn below(&self, bound: u64) -> u64 {
        let mut drawn = 0;
        host!(self.context, random.below(self.stream.0, bound, &mut drawn));
        drawn
    }

    /// Draws an integer from `lowest` to `highest`, inclusive.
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

    /// Draws a number from 0 up to, but not including, 1.
    pub fn unit(&self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Returns true with the given probability, from 0 to 1.
    pub fn chance(&self, probability: f64) -> bool {
        self.unit() < probability
    }

    /// Picks one item, with a probability proportional to its weight. Uses one draw. Returns `None`
    /// if no weight is positive.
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
