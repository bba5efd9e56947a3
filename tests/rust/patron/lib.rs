mod kit {
    include!(concat!(env!("OUT_DIR"), "/api.rs"));
}
use kit::*;

struct Sum {
    code: u32,
}

impl Shared for Sum {
    fn compile(game: &Game) -> Sum {
        let member = "patron".into();
        assert_eq!(game.call(sampler::SumsEnroll { member }), Ok(1));
        let scope = game.call(game_engine::RulesScope::default()).unwrap();
        let source = game.located(game.config_source::<Config>().get("sum"));
        let code = game.call(game_engine::RulesExpression { scope, source });
        Sum {
            code: code.unwrap(),
        }
    }
}

#[derive(Default)]
struct Patron;

impl Kit for Patron {
    type Shared = Sum;

    fn work_out(&self, world: &World<Sum>) -> Result<Value> {
        world.call(game_engine::RulesEvaluate {
            code: world.shared().code,
            ..Default::default()
        })
    }
}

export_kit!(Patron);
