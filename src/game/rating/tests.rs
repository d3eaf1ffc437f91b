use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::*;

/// Plays `games` in each of the `pairs`. Up to `drawish` of the games between equals are drawn.
fn play(
    elos: &[f64],
    pairs: &[[usize; 2]],
    games: usize,
    [seat, drawish]: [f64; 2],
    random: &mut ChaCha8Rng,
) -> Vec<Pairing> {
    let pairing = |&players: &[usize; 2]| {
        let score = 1.0 / (1.0 + 10_f64.powf((elos[players[1]] - elos[players[0]] - seat) / 400.0));
        let draw = drawish * 4.0 * score * (1.0 - score);
        let mut pairing = Pairing { players, games: games as f64, points: 0.0, draws: 0.0 };
        for roll in (0..games).map(|_| f64::from(random.next_u32()) / 2_f64.powi(32)) {
            pairing.draws += f64::from(roll < draw);
            pairing.points += if roll < draw { 0.5 } else { f64::from(roll < score + draw / 2.0) };
        }
        pairing
    };
    pairs.iter().map(pairing).collect()
}

fn both_seats(pairs: impl Iterator<Item = [usize; 2]>) -> Vec<[usize; 2]> {
    pairs.flat_map(|[one, other]| [[one, other], [other, one]]).collect()
}

fn round_robin(players: usize) -> Vec<[usize; 2]> {
    both_seats((0..players).flat_map(|one| (0..one).map(move |other| [one, other])))
}

fn evenly_spaced(players: usize, gap: f64) -> Vec<f64> {
    (0..players).map(|player| AVERAGE + gap * (player as f64 - (players - 1) as f64 / 2.0)).collect()
}

#[test]
fn intervals_hold_the_true_rating_95_times_in_100() {
    let ladder = both_seats((1..30).map(|player| [player - 1, player]));
    for (name, elos, pairs, games) in [
        ("two players", evenly_spaced(2, 100.0), round_robin(2), 50),
        ("a round robin", evenly_spaced(8, 50.0), round_robin(8), 10),
        ("a ladder", evenly_spaced(30, 30.0), ladder, 50),
    ] {
        for drawish in [0.0, 0.5] {
            let (mut random, mut held, runs) = (ChaCha8Rng::seed_from_u64(1), 0, 600);
            for _ in 0..runs {
                let ratings = fit(elos.len(), &play(&elos, &pairs, games, [0.0, drawish], &mut random), false).players;
                held += ratings
                    .iter()
                    .zip(&elos)
                    .filter(|(rating, elo)| (rating.elo - **elo).abs() <= rating.margin)
                    .count();
            }
            let coverage = held as f64 / (runs * elos.len()) as f64;
            println!("{name}, draws {drawish}: {coverage:.3}");
            assert!((0.92..=0.98).contains(&coverage), "{name} with draws {drawish}: {coverage}");
        }
    }
}

#[test]
fn a_long_ladder_keeps_its_span() {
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
    let (elos, mut pairs) = (evenly_spaced(5, 60.0), round_robin(5));
    pairs.extend(round_robin(5).into_iter().filter(|[first, second]| first < second).cycle().take(30));
    let fitted = fit(5, &play(&elos, &pairs, 2000, [120.0, 0.2], &mut ChaCha8Rng::seed_from_u64(1)), true);
    let seat = fitted.seat.unwrap();
    assert!((seat.elo - 120.0).abs() < seat.margin && seat.margin < 4.0, "{} ± {}", seat.elo, seat.margin);
    assert!(fitted.players.iter().zip(elos).all(|(rating, elo)| (rating.elo - elo).abs() < 6.0));
}

#[test]
fn an_unbeaten_player_has_a_finite_rating() {
    for fits_seat in [false, true] {
        let ratings = fit(3, &[Pairing { players: [0, 1], games: 1e9, points: 1e9, draws: 0.0 }], fits_seat).players;
        assert!((1600.0..5000.0).contains(&ratings[0].elo) && ratings[0].margin.is_finite(), "{}", ratings[0].elo);
        assert_eq!(ratings[2].elo, AVERAGE);
    }
}

#[test]
fn wilson_interval_of_eight_in_ten() {
    let (low, high) = score_interval(0.8, 10.0);
    assert_eq!(format!("{low:.4} {high:.4}"), "0.4902 0.9433");
}
