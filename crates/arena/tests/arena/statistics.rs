use anyply_arena::{EloModel, Sprt, Tally, Verdict};
use anyply_game_core::Rng;

/// The worked values here and in the next test are those that fastchess publishes with its tests.
#[test]
fn elo_matches_published_values() {
    for (pairs, elo, error) in [
        ([34, 54, 63, 64, 75], 55.58, 27.65),
        ([332, 433, 498, 333, 334], -8.64, 10.33),
        ([7895, 8757, 5685, 568, 9999], -21.04, 2.95),
    ] {
        let ours = Tally::of_pairs(pairs).elo();
        assert!((ours.estimate - elo).abs() < 0.01, "{ours:?}");
        assert!((ours.error() / error - 1.0).abs() < 0.005, "{ours:?}");
    }
}

#[test]
fn the_ratio_matches_published_values() {
    for (pairs, elos, ratio) in [
        ([223, 9863, 21279, 10037, 246], "0.5,2.5", -3.07),
        ([871, 26175, 55983, 26678, 821], "[0, 2]", -4.98),
    ] {
        let ours = elos.parse::<Sprt>().unwrap().ratio(&Tally::of_pairs(pairs));
        assert!((ours - ratio).abs() < 0.01, "{ours}");
    }
}

#[test]
fn unanimous_results_are_still_uncertain() {
    let draws = Tally::of_pairs([0, 0, 10, 0, 0]).elo();
    assert!(draws.estimate == 0.0 && draws.error() > 30.0, "{draws:?}");
    let sweep = Tally::of_pairs([0, 0, 0, 0, 10]).elo();
    assert!(0.0 < sweep.low && sweep.low < sweep.estimate && sweep.high == f64::INFINITY);
    assert!(sweep.estimate.is_finite() && sweep.error().is_finite());
    assert_eq!(Tally::default().elo().to_string(), "unknown");
}

/// The half points of a pair between players `elo` apart, from an opening that may be lopsided.
fn simulated_pair(elo: f64, rng: &mut Rng) -> usize {
    let score = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
    let room = score.min(1.0 - score);
    let (bias, draws) = (rng.fraction() * room * 0.7, room * 0.5);
    let game = |score: f64| match rng.fraction() - (score - draws / 2.0) {
        ..0.0 => 2,
        rest => usize::from(rest < draws),
    };
    [score + bias, score - bias].map(game).iter().sum()
}

#[test]
fn the_interval_has_95_percent_coverage() {
    const MATCHES: usize = 1_500;
    let rng = &mut Rng::new(1);
    for (elo, length) in [(0.0, 20), (60.0, 100), (-300.0, 100)] {
        let holds = |_: &usize| {
            let mut pairs = [0; 5];
            (0..length).for_each(|_| pairs[simulated_pair(elo, rng)] += 1);
            let interval = Tally::of_pairs(pairs).elo();
            (interval.low..interval.high).contains(&elo)
        };
        let share = (0..MATCHES).filter(holds).count() as f64 / MATCHES as f64;
        assert!((0.93..0.97).contains(&share), "{share} at {elo} Elo");
    }
}

#[test]
fn the_sprt_errs_about_5_times_in_100() {
    const MATCHES: usize = 600;
    let (sprt, rng) = (Sprt::new(0.0, 40.0).unwrap(), &mut Rng::new(2));
    for (elo, right) in [(0.0, Verdict::Low), (40.0, Verdict::High)] {
        let errs = |_: &usize| {
            let mut pairs = [0; 5];
            let mut verdicts = std::iter::repeat_with(|| {
                pairs[simulated_pair(elo, rng)] += 1;
                sprt.verdict(&Tally::of_pairs(pairs))
            });
            verdicts.find_map(|verdict| verdict) != Some(right)
        };
        let share = (0..MATCHES).filter(errs).count() as f64 / MATCHES as f64;
        assert!((0.02..0.07).contains(&share), "{share} at {elo} Elo");
    }
}

#[test]
fn bounds_may_be_in_normalized_elo() {
    let tally = Tally::of_pairs([100, 2380, 5000, 2420, 100]);
    for (test, ratio) in [("0,5", -5.34), ("elo0=0 elo1=5 model=normalized", -0.98)] {
        let ours = test.parse::<Sprt>().unwrap().ratio(&tally);
        assert!((ours - ratio).abs() < 0.005, "{ours}");
    }
    assert!("0,5 model=bayesian".parse::<Sprt>().unwrap_err().to_string().contains("normalized"));
}

#[test]
fn the_error_rates_set_the_bounds() {
    let read = |text: &str| text.parse::<Sprt>().map_err(|error| error.to_string());
    let sprt = read("elo0=0 elo1=10 alpha=0.01 beta=0.2").unwrap();
    let (lower, upper) = sprt.bounds();
    assert!((lower + 1.5994).abs() < 1e-4 && (upper - 4.3820).abs() < 1e-4, "{lower} {upper}");
    for text in ["-sprt beta=0.2 Elo1 = 10, alpha=1e-2 elo0=0", "[0, 10] alpha=0.01 beta=0.2"] {
        assert_eq!(read(text), Ok(sprt), "{text}");
    }
    let usual = read("0,10").unwrap();
    assert_eq!(read("elo0=0 elo1=10 alpha=0.05 beta=0.05 model=logistic"), Ok(usual));
    // The ratios are between the two tests' bounds.
    let (level, ahead) =
        (Tally::of_pairs([50, 200, 500, 200, 50]), Tally::of_pairs([28, 119, 350, 161, 42]));
    assert_eq!([usual.verdict(&level), sprt.verdict(&level)], [None, Some(Verdict::Low)]);
    assert_eq!([usual.verdict(&ahead), sprt.verdict(&ahead)], [Some(Verdict::High), None]);
    for (text, cause) in [
        ("elo1=0 elo0=5", "must be below"),
        ("0,5 alpha=0", "above 0"),
        ("0,5 alpha=0.5 beta=0.5", "less than 1"),
        ("0,5 alhpa=0.1", "the nearest is alpha"),
        ("0,5 beta=0.1 beta=0.2", "beta twice"),
        ("0,5,10", "not two Elos"),
    ] {
        assert!(read(text).unwrap_err().contains(cause), "{text}");
    }
}

#[test]
fn the_normalized_ratio_holds_for_any_few_results() {
    let ratio = |low, high, pairs| {
        let sprt = Sprt::new(low, high).unwrap().with_model(EloModel::Normalized);
        sprt.ratio(&Tally::of_pairs(pairs))
    };
    // After only wins, the best odds are those of wins and losses alone, with a lead of `t` deviations.
    let t = 5.0 * 2f64.sqrt() * 10f64.ln() / 800.0;
    assert!((ratio(0.0, 5.0, [0, 0, 0, 0, 10]) - 10.0 * (t / t.hypot(1.0)).ln_1p()).abs() < 1e-9);
    // After only draws, they are those of draws and a share of t² ÷ (1 + t²) wins.
    assert!((ratio(0.0, 5.0, [0, 0, 10, 0, 0]) + 10.0 * (t * t).ln_1p()).abs() < 1e-9);
    for number in 0..3u64.pow(5) {
        let pairs = [0, 1, 2, 3, 4].map(|place| [0, 1, 7][(number / 3u64.pow(place) % 3) as usize]);
        let mut mirrored = pairs;
        mirrored.reverse();
        for high in [5.0, 200.0, 2_000.0] {
            let (ours, theirs) = (ratio(0.0, high, pairs), ratio(-high, 0.0, mirrored));
            assert!((ours + theirs).abs() < 1e-6, "{pairs:?} at {high}: {ours} and {theirs}");
        }
    }
}
