// These use only +, -, * and /, and give the same bits as the functions of math.hpp.

use std::f64::consts::{PI, SQRT_2};

/// Evaluates, at `square`, the alternating series whose `i`th coefficient is 1 / denominator(i).
#[inline(always)]
fn series(terms: u32, square: f64, denominator: impl Fn(u32) -> f64) -> f64 {
    let coefficient = |i| [1.0, -1.0][i as usize % 2] / denominator(i);
    (0..terms).rfold(0.0, |sum, i| sum * square + coefficient(i))
}

fn factorial(n: u32) -> f64 {
    (2..n + 1).map(f64::from).product()
}

/// Returns the sine and cosine, accurate to 1e-15 for angles up to a million radians.
pub fn sin_cos(radians: f64) -> (f64, f64) {
    // Adding 1.5 * 2^52 rounds to an integer, and leaves that integer in the low bits.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    let shifted = radians * (2.0 / PI) + ROUNDER;
    let quarters = shifted - ROUNDER;

    // pi/2 in two parts. The first has few enough bits that its multiples are exact.
    let quarter_high = f64::from_bits(0x3ff9_21fb_5440_0000);
    let quarter_low = f64::from_bits(0x3dd0_b461_1a62_6331);
    let rest = (radians - quarters * quarter_high) - quarters * quarter_low;

    let sine = rest * series(9, rest * rest, |i| factorial(2 * i + 1));
    let cosine = series(9, rest * rest, |i| factorial(2 * i));
    match shifted.to_bits() % 4 {
        0 => (sine, cosine),
        1 => (cosine, -sine),
        2 => (-sine, -cosine),
        _ => (-cosine, sine),
    }
}

pub fn sin(radians: f64) -> f64 {
    sin_cos(radians).0
}

pub fn cos(radians: f64) -> f64 {
    sin_cos(radians).1
}

/// Returns the angle of (x, y) in radians, from -pi to pi, accurate to 1e-15. Zero for (0, 0).
pub fn atan2(y: f64, x: f64) -> f64 {
    let across = if x < 0.0 { -x } else { x };
    let up = if y < 0.0 { -y } else { y };
    if across == 0.0 && up == 0.0 {
        return 0.0;
    }

    // Reduce the tangent to below tan(pi/8), where the series converges quickly.
    let tangent = if up > across {
        across / up
    } else {
        up / across
    };
    let is_wide = tangent > SQRT_2 - 1.0;
    let small = if is_wide {
        (tangent - 1.0) / (tangent + 1.0)
    } else {
        tangent
    };
    let mut angle = small * series(21, small * small, |i| f64::from(2 * i + 1));
    if is_wide {
        angle += PI / 4.0;
    }
    if up > across {
        angle = PI / 2.0 - angle;
    }
    if x < 0.0 {
        angle = PI - angle;
    }
    if y < 0.0 {
        -angle
    } else {
        angle
    }
}
