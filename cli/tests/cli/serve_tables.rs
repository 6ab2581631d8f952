//! The server's routes in games with secrets or more seats.

use anyply_game_core::Rng;
use anyply_session::{Seat, State, Turn, Viewer};
use serde_json::{Value, json};

use crate::serve::Server;

fn names(state: &State) -> Vec<String> {
    state.history().iter().map(|mv| mv.name.clone()).collect()
}

fn with(mut request: Value, more: Value) -> Value {
    request.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    request
}

/// Another game that `viewer` cannot tell from `state`: two unseen moves change places, or one is
/// replaced.
fn twin(state: &State, viewer: Viewer, rng: &mut Rng) -> Option<State> {
    let sights = |state: &State| {
        let seen = state.history_for(viewer).into_iter();
        (Vec::from_iter(seen.map(|mv| (mv.with_fact(), mv.by))), state.turn(), state.payoffs())
    };
    let seen = state.history_for(viewer);
    let unseen = Vec::from_iter((0..seen.len()).filter(|&ply| !seen[ply].is_seen()));
    (0..40).find_map(|attempt| {
        let [a, b] = [(); 2].map(|()| unseen.get(rng.below(unseen.len())).copied());
        let (a, b, mut moves) = (a?, b?, names(state));
        let others = state.rewound(a).legal_moves();
        moves.swap(a, b);
        if attempt % 2 == 0 {
            moves.swap(a, b);
            moves[a] = others[rng.below(others.len())].name.clone();
        }
        let mut twin = state.new_game();
        moves.iter().try_for_each(|mv| twin.play(mv)).ok()?;
        (moves != names(state) && sights(&twin) == sights(state)).then_some(twin)
    })
}

#[test]
fn games_that_look_alike_to_a_viewer_get_the_same_answers() {
    let (server, registry, mut rng) = (Server::start(&[]), anyply_cli::registry(), Rng::new(1));
    let games = "hearts hearts:0 euchre kuhn kuhn:8 leduc liars-dice:3,2 goofspiel goofspiel:6,1,1";
    for game in games.split(' ') {
        let (start, mut compared, mut hints) = (registry.session(game).unwrap(), 0, 0);
        for round in 0..400 {
            let mut state = start.new_game();
            while !state.is_over() {
                state.play_random(&mut rng);
            }
            state.rewind(rng.below(state.plies() + 1));
            let viewer = match round % 4 {
                0 => Viewer::Public,
                1 => Viewer::Seat(Seat(rng.below(state.seats().len()))),
                _ => Viewer::Seat(state.turn().seat()),
            };
            let Some(twin) = twin(&state, viewer, &mut rng) else { continue };
            let id = if let Viewer::Seat(seat) = viewer { json!(seat.0) } else { json!("public") };
            let compare = |route, last: Option<&str>, more: Value| {
                let [own, other] = [&state, &twin].map(|state| {
                    let moves =
                        Vec::from_iter(names(state).into_iter().chain(last.map(Into::into)));
                    let request = json!({ "game": game, "moves": moves, "viewer": id });
                    let (status, answer) = server.post(route, with(request, more.clone()));
                    (status, with(answer, json!({ "seconds": null })))
                });
                let lines = [names(&state), names(&twin)];
                assert!(own == other, "{game} {route} for {id}: {lines:?}\n{own:?}\n{other:?}");
                own.0
            };
            let is_own = !state.is_over()
                && matches!(state.turn(), Turn::Seat(seat) if viewer == Viewer::Seat(seat));
            let hint = json!({ "player": "level3", "time": 30_000, "seed": 7 });
            assert_eq!(compare("position", None, json!({})), 200);
            assert_eq!(compare("position", Some("nonsense"), json!({})), 400);
            assert_eq!(compare("think", Some("nonsense"), json!({})), 400);
            assert_eq!(compare("think", None, json!({ "review": true })), 400);
            assert_eq!(compare("think", None, hint), if is_own { 200 } else { 400 });
            (compared, hints) = (compared + 1, hints + usize::from(is_own));
            if compared >= 14 && hints >= 3 {
                break;
            }
        }
        assert!(compared >= 14 && hints >= 3, "{game}: {compared} pairs, {hints} hints");
    }
}

#[test]
fn a_deal_is_one_request_and_a_card_is_a_cell() {
    let server = Server::start(&[]);
    let request = json!({ "game": "hearts", "roll": true, "seed": 5, "viewer": 0 });
    let dealt = server.answer("position", request.clone());
    assert_eq!(dealt, server.answer("position", request));
    assert_eq!(dealt["added"].as_array().unwrap().len(), 52);
    for (ply, seen) in dealt["history"].as_array().unwrap().iter().enumerate() {
        let name = if ply % 4 == 0 { &dealt["added"][ply]["name"] } else { &json!("?") };
        assert_eq!((&seen["name"], &seen["seat"]), (name, &json!(ply % 4)));
    }
    let moves = dealt["moves"].as_array().unwrap();
    assert_eq!(moves.len(), 13);
    let view = dealt["board"]["svg"].as_str().unwrap().split("viewBox=\"").nth(1).unwrap();
    let pixels = 300.0 / view.split(' ').nth(2).unwrap().parse::<f64>().unwrap();
    for mv in moves {
        let [column, row] = [0, 1].map(|at| mv["cells"][0][at].as_u64().unwrap() as usize);
        let area = &dealt["board"]["areas"][row][column];
        assert!([2, 3].iter().all(|&side| area[side].as_f64().unwrap() * pixels > 38.0), "{area}");
    }
}

#[test]
fn a_review_has_a_value_for_each_seat() {
    let server = Server::start(&[]);
    let review = |game, moves: &str| {
        let moves = Vec::from_iter(moves.split_whitespace());
        let time = if game == "pig:players=3" { 40 } else { 30_000 };
        let request = json!({ "game": game, "moves": moves, "review": true, "time": time });
        server.answer("think", with(request, json!({ "seed": 1 })))
    };
    // A king calls a bet and wins 2.
    let bluffed = review("kuhn", "K J check bet");
    assert!(bluffed["payoffs"][0].as_f64().unwrap() > 1.95, "{bluffed}");
    assert_eq!((&bluffed["best"], &bluffed["lines"][1]["pv"]), (&json!("call"), &json!(["fold"])));
    assert_eq!(review("kuhn", "K J bet fold")["values"], json!([0.5, -0.5]));
    let undealt = review("kuhn", "")["payoffs"][0].as_f64().unwrap();
    assert!((undealt + 1.0 / 18.0).abs() < 0.05, "{undealt}");
    assert_eq!(review("pig:players=3", "roll")["values"].as_array().unwrap().len(), 3);
    assert_eq!(review("ttt", "a1 b1 a2 b2")["values"], json!([1.0, -1.0]));
}

#[test]
fn every_general_game_is_played_saved_and_loaded_with_its_result() {
    let server = Server::start(&[]);
    let listed = server.send("GET /api/games", "Host: localhost", b"").1.to_string();
    let mut games = crate::listed(true);
    assert!(games.iter().all(|game| listed.contains(&format!("\"game\":\"{game}\""))));
    games.extend(["pig:100,8", "quoridor:4"].map(String::from));
    for game in games {
        let dealt = server.answer("position", json!({ "game": game, "roll": true }));
        let moves = dealt["added"].as_array().unwrap().iter().map(|ply| ply["name"].clone());
        let mut request = json!({ "game": game, "moves": Vec::from_iter(moves) });
        for player in ["random", "mcts", "level1"] {
            let asked = with(request.clone(), json!({ "player": player, "time": 5 }));
            assert!(server.answer("think", asked)["best"].is_string(), "{game} {player}");
        }
        let last = dealt["seats"].as_array().unwrap().len() - 1;
        let names = [vec!["Ann"; last], vec!["Engine, level 2"]].concat();
        request = with(request, json!({ "names": names, "forfeit": last }));
        let saved = server.answer("save", request.clone());
        let text = saved["text"].as_str().unwrap().as_bytes();
        let loaded = server.send("POST /api/load?game=chess", "Host: localhost", text).1;
        assert_eq!((&loaded["game"], &loaded["history"]), (&dealt["game"], &dealt["history"]));
        assert_eq!((&loaded["names"], &loaded["forfeit"]), (&json!(names), &json!(last)));
        assert_eq!(loaded["players"][last], "level2");
    }
}

#[test]
fn what_a_table_lacks_is_refused() {
    let server = Server::start(&[]);
    for (route, more, cause) in [
        ("position", json!({ "viewer": 2 }), "no seat 2"),
        ("position", json!({ "viewer": "referee" }), "a viewer is"),
        ("position", json!({ "near": 8 }), "no seat 8"),
        ("position", json!({ "start": "K J" }), "one start"),
        ("think", json!({ "player": "solver" }), "no player"),
        ("explore", json!({ "depth": 1 }), "has secrets"),
        ("save", json!({ "forfeit": 2 }), "no seat 2"),
        ("save", json!({ "names": ["A", "B", "C"] }), "no seat 2"),
        ("save", json!({ "result": "first" }), "forfeit"),
    ] {
        let (status, answer) = server.post(route, with(json!({ "game": "kuhn" }), more));
        assert!(status == 400 && answer.to_string().contains(cause), "{route}: {answer}");
    }
}
