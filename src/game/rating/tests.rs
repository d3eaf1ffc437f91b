//! The fit against simulated tournaments, in which the true ratings are known.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::elo::AVERAGE_ELO;
use super::*;

/// The truth behind a tournament.
struct Simulation {
    elos: Vec<f64>,
    /// Who moves first and second in each pairing.
    pairs: Vec<[usize; 2]>,
    games_per_pair: usize,
    seat_advantage: f64,
    /// The share of the games between equals that are drawn. Unequal players draw less.
    draw_share: f64,
}

impl Simulation {
    /// A tournament with no draws and no seat advantage.
    fn new(elos: Vec<f64>, pairs: Vec<[usize; 2]>, games_per_pair: usize) -> Self {
        Self { elos, pairs, games_per_pair, seat_advantage: 0.0, draw_share: 0.0 }
    }

    fn play(&self, random: &mut ChaCha8Rng) -> Vec<Pairing> {
        self.pairs.iter().map(|&players| self.play_pair(players, random)).collect()
    }

    fn play_pair(&self, players: [usize; 2], random: &mut ChaCha8Rng) -> Pairing {
        let deficit = self.elos[players[1]] - self.elos[players[0]] - self.seat_advantage;
        let score = 1.0 / (1.0 + 10_f64.powf(deficit / 400.0));
        let draw_chance = self.draw_share * 4.0 * score * (1.0 - score);
        let mut pairing = Pairing { players, games: self.games_per_pair as f64, points: 0.0, draws: 0.0 };
        for _ in 0..self.games_per_pair {
            let roll = f64::from(random.next_u32()) / 2_f64.powi(32);
            if roll < draw_chance {
                pairing.draws += 1.0;
                pairing.points += 0.5;
            } else if roll < score + draw_chance / 2.0 {
                pairing.points += 1.0;
            }
        }
        pairing
    }

    /// The share of the fitted intervals, over many tournaments, that hold the true rating.
    fn coverage(&self) -> f64 {
        let tournaments = 600;
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let mut held = 0;
        for _ in 0..tournaments {
            let ratings = fit(self.elos.len(), &self.play(&mut random), false).players;
            for (rating, elo) in ratings.iter().zip(&self.elos) {
                if (rating.elo - elo).abs() <= rating.margin {
                    held += 1;
                }
            }
        }
        f64::from(held) / (tournaments * self.elos.len()) as f64
    }
}

fn both_seats(pairs: impl Iterator<Item = [usize; 2]>) -> Vec<[usize; 2]> {
    pairs.flat_map(|[one, other]| [[one, other], [other, one]]).collect()
}

fn round_robin(players: usize) -> Vec<[usize; 2]> {
    both_seats((0..players).flat_map(|one| (0..one).map(move |other| [one, other])))
}

fn evenly_spaced(players: usize, gap: f64) -> Vec<f64> {
    (0..players).map(|player| AVERAGE_ELO + gap * (player as f64 - (players - 1) as f64 / 2.0)).collect()
}

#[test]
fn intervals_hold_the_true_rating_95_times_in_100() {
    let ladder = both_seats((1..30).map(|player| [player - 1, player]));
    for (name, mut simulation) in [
        ("two players", Simulation::new(evenly_spaced(2, 100.0), round_robin(2), 50)),
        ("a round robin", Simulation::new(evenly_spaced(8, 50.0), round_robin(8), 10)),
        ("a ladder", Simulation::new(evenly_spaced(30, 30.0), ladder, 50)),
    ] {
        for draw_share in [0.0, 0.5] {
            simulation.draw_share = draw_share;
            let coverage = simulation.coverage();
            println!("{name}, draws {draw_share}: {coverage:.3}");
            assert!((0.92..=0.98).contains(&coverage), "{name} with draws {draw_share}: {coverage}");
        }
    }
}

#[test]
fn a_long_ladder_keeps_its_span() {
    // These points are what a lead of 30 Elo expects.
    let step = |player: usize| Pairing { players: [player, player - 1], games: 100.0, points: 54.3066, draws: 0.0 };
    for players in [30, MAX_EXACT_PLAYERS] {
        let ratings = fit(players, &(1..players).map(step).collect::<Vec<_>>(), false).players;
        let gap = (ratings[players - 1].elo - ratings[0].elo) / (players - 1) as f64;
        assert!((29.8..30.0).contains(&gap), "{gap}");
    }
}

#[test]
fn the_worth_of_moving_first_is_recovered() {
    // The stronger player of each pair mostly moves second, which hides how much stronger they are.
    let mut pairs = round_robin(5);
    pairs.extend(round_robin(5).into_iter().filter(|[first, second]| first < second).cycle().take(30));
    let simulation = Simulation {
        elos: evenly_spaced(5, 60.0),
        pairs,
        games_per_pair: 2000,
        seat_advantage: 120.0,
        draw_share: 0.2,
    };
    let fitted = fit(5, &simulation.play(&mut ChaCha8Rng::seed_from_u64(1)), true);
    let seat = fitted.seat_advantage.unwrap();
    assert!((seat.elo - 120.0).abs() < seat.margin && seat.margin < 4.0, "{} ± {}", seat.elo, seat.margin);
    assert!(fitted.players.iter().zip(simulation.elos).all(|(rating, elo)| (rating.elo - elo).abs() < 6.0));
}

#[test]
fn an_unbeaten_player_has_a_finite_rating() {
    for fits_seat in [false, true] {
        let ratings = fit(3, &[Pairing { players: [0, 1], games: 1e9, points: 1e9, draws: 0.0 }], fits_seat).players;
        assert!((1600.0..5000.0).contains(&ratings[0].elo) && ratings[0].margin.is_finite(), "{}", ratings[0].elo);
        assert_eq!(ratings[2].elo, AVERAGE_ELO);
    }
}

#[test]
fn wilson_interval_of_eight_in_ten() {
    let (low, high) = score_interval(0.8, 10.0);
    assert_eq!(format!("{low:.4} {high:.4}"), "0.4902 0.9433");
}

/// Adds some games to a match in which the first player is `elo` stronger.
fn play_match(results: &mut MatchResults, elo: f64, draw_share: f64, games: usize, random: &mut ChaCha8Rng) {
    let simulation = Simulation { draw_share, ..Simulation::new(vec![elo, 0.0], Vec::new(), games) };
    let Pairing { games, points, draws, .. } = simulation.play_pair([0, 1], random);
    let wins = points - draws / 2.0;
    for (total, new) in results.0.iter_mut().zip([wins, draws, games - wins - draws]) {
        *total += new;
    }
}

#[test]
fn the_interval_of_a_match_holds_the_truth() {
    let mut random = ChaCha8Rng::seed_from_u64(24);
    for (elo, draw_share, games) in
        [(0.0, 0.0, 100), (20.0, 0.8, 60), (100.0, 0.3, 30), (300.0, 0.5, 200), (5.0, 0.4, 2000)]
    {
        let holds_truth = |_: &usize| {
            let mut results = MatchResults([0.0; 3]);
            play_match(&mut results, elo, draw_share, games, &mut random);
            let [_, low, high] = results.elo();
            (low..=high).contains(&elo)
        };
        let held = (0..600).filter(holds_truth).count() as f64 / 600.0;
        println!("{elo} Elo, {draw_share} drawn, {games} games: held {held:.3}");
        assert!((0.92..=0.98).contains(&held), "{elo} Elo and {games} games: {held}");
    }
}

#[test]
fn the_sequential_test_seldom_stops_with_the_wrong_verdict() {
    let mut random = ChaCha8Rng::seed_from_u64(24);
    // The verdict is looked at after every so many games.
    for (bounds, draw_share, games) in [([0.0, 10.0], 0.5, 100), ([0.0, 100.0], 0.0, 1), ([-20.0, 30.0], 0.9, 2)] {
        for (elo, wrong_verdict) in bounds.into_iter().zip([SprtVerdict::Better, SprtVerdict::NotBetter]) {
            let mut stop = || {
                let mut results = MatchResults([0.0; 3]);
                loop {
                    play_match(&mut results, elo, draw_share, games, &mut random);
                    let verdict = SprtVerdict::of(results.log_likelihood_ratio(bounds));
                    if verdict != SprtVerdict::Continue {
                        return verdict;
                    }
                }
            };
            let wrong = (0..3000).filter(|_| stop() == wrong_verdict).count() as f64 / 3000.0;
            println!("{elo} Elo within {bounds:?}, {draw_share} drawn: wrong {wrong:.3}");
            assert!(wrong <= 0.06, "{elo} Elo within {bounds:?}: {wrong}");
        }
    }
}
