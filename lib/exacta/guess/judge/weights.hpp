// Every constant that weighs the evidence for a formula, with the reason for its value.
//
// The rule is that of minimum description length: a formula is believed if the information in the
// terms that it predicted, in bits, exceeds what it takes to state the formula and its exceptions.
// Neither side is an exact code length, so the values are judgements and not theorems, and nearby
// ones may do as well. Where a comment says what another value does, that was tried on the first 5
// to 30 terms of the sequences in tests/data/classics.txt. The bounds on how far a search goes are
// no evidence, and stand beside each search.
#pragma once

#include <array>
#include <cstddef>

namespace exacta::guess {

// ---- How many terms a formula must predict

/// The search tries hundreds of shapes, so among small terms one or two predictions come true by
/// chance. With 2, false formulas appear; with 4, seven factorials no longer give n!.
inline constexpr long spare_terms = 3;
/// The two terms that fix a line or a power, and the spare ones.
inline constexpr long fewest_terms = 2 + spare_terms;
/// Two predictions do if they hold this many bits together, about 14 digits. That leaves a wide
/// margin, as no search here tries anywhere near 2^48 formulas.
inline constexpr double bits_for_two_terms = 48;
/// Two also do for a polynomial with up to this many coefficients and no exception. There is one
/// such polynomial of each degree, so no search has had the chance to find a lucky one.
inline constexpr long coefficients_of_a_small_polynomial = 6;
/// Predicted terms that are neither zeros nor repeats. One alone may be a single step of a slow
/// sequence.
inline constexpr long fewest_telling_terms = 2;
/// A constant that predicts only repeats must last this many times as long as the terms before it,
/// because a slow sequence has runs as long as all before them: floor(log2(n)) has. With
/// 2, the first 22 whole cube roots pass as a constant.
inline constexpr long run_for_each_other_term = 6;
/// It must also last this much longer for each typo, or the typos may be the rare ones of a
/// sequence of zeros and ones. This is the rate that `terms_for_each_typo` allows.
inline constexpr long run_for_each_typo = 16;

// ---- What a predicted term is worth, in bits

/// A term is seen in five ways: its value, its first three differences, and its ratio.
inline constexpr std::size_t view_count = 5;
/// The worth of a term if one view has never varied. It then holds no surprise, but each such term
/// still speaks against every other formula. A run of one value is the commonest accident, and
/// equal steps are the next.
inline constexpr std::array<double, view_count> bits_if_constant{1, 2, 3, 3, 2};
/// A view that has been seen before is worth this share of log2(1/its frequency). Values, steps and
/// ratios of sequences such as floor(n sqrt(2)) depend on those just before, so their frequency
/// alone overstates the surprise. At 1, the count of final zeros of n! passes as a
/// quasi-polynomial; at 0.4, 30 terms no longer give n // 5.
inline constexpr std::array<double, view_count> share_if_familiar{0.7, 0.7, 1, 1, 0.7};
/// Far above `decisive_bits`, so that a few long terms can settle a large recurrence. It only keeps
/// one huge term from paying for a formula of any size.
inline constexpr double most_bits_a_term = 10'000;
/// The least worth of a term that a halving rule predicts, and of a zero or repeat. Such a rule
/// reads terms far back, so it does not follow a slow sequence by accident. A term of Thue and
/// Morse's sequence, a fair choice of two, then counts for about a bit.
inline constexpr double halving_term_bits = 1.25;
inline constexpr double halving_repeat_bits = 0.5;

// ---- What a formula costs, in parameters. Of the formulas that are believed, the cheapest wins.

/// A first term that breaks the rule costs more than the 1 of an initial value, so that a rule
/// which explains it wins, and less than the 2 of one more order, which could hide any such term.
inline constexpr double leading_term_cost = 1.5;
/// Zeros often open a sequence, and only their number has to be stated. So each costs little, and
/// all together cost as one leading term.
inline constexpr double leading_zero_cost = 0.5;
inline constexpr double most_cost_of_leading_zeros = leading_term_cost;
/// A typo has a place as well as a value: twice a leading term.
inline constexpr double typo_cost = 2 * leading_term_cost;
/// Many true rules fail at their first few indices, so a fault among this many first terms is
/// charged as if the rule began after it.
inline constexpr long early_terms = 3;
/// A halving rule's base cases count up to this many, which is about what one needs from index 0.
/// At a larger offset it has more, through no fault of the rule.
inline constexpr long most_charged_base_cases = 4;
/// Where a rule run backwards misses some terms, these choose its start. A typo weighs half as
/// much again as a leading term, so one match before a miss is enough to call that miss a typo.
inline constexpr long start_weight_of_a_leading_term = 2;
inline constexpr long start_weight_of_a_typo = 3;

// ---- The bits that the predicted terms must hold

/// The numbers in real formulas are mostly small: a sign and one digit take about four bits. At 2,
/// 22 least prime factors pass for a formula.
inline constexpr double bits_a_parameter = 4;
/// There are few small formulas, so they fit by chance less often than their size suggests. With p
/// parameters each costs this times p, which reaches `bits_a_parameter` at p = 10. At half of it,
/// 12 composite numbers get a formula; at twice, 30 terms no longer give n // 3.
inline constexpr double bits_a_parameter_squared = 0.4;
/// What `spare_terms` repeats would hold at a bit each. No formula needs less.
inline constexpr double least_needed_bits = 3;
/// The first typo: about the bits that name its place and allow for the search over places.
/// At 2, the radicals 1, 2, 3, 2, 5, 6, 7 pass as n with a typo.
inline constexpr double typo_bits = 8;
/// The k-th typo costs k times that, up to this many times, as several typos are more often a
/// second pattern than accidents. The cap lets a long table have its share of them.
inline constexpr long most_typo_multiple = 3;
/// More for a fault in the last `spare_terms`, which looks just like a pattern that has ended, as
/// in 1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 91. It is the price of the dearest typo. Without it, the
/// first 12 numbers with their digits reversed get a formula.
inline constexpr double final_typo_bits = most_typo_multiple * typo_bits;
/// With this many bits to spare in terms that are new in every view, about 60 digits, chance is out
/// of the question. The search stops, and the doubts about many typos are dropped.
inline constexpr double decisive_bits = 200;

// ---- How many typos there may be

/// One, and one more for so many terms. A table with more errors is likelier a different sequence.
inline constexpr long terms_for_each_typo = 16;
/// A wrong candidate runs until it has this many, so the cap also bounds the work spent on one.
inline constexpr long typos_at_most = 32;
/// With several typos, each needs predicted terms of its own, or they are a second pattern, as the
/// multiples of 5 are in a sequence that depends on prime factors. If the terms only repeat earlier
/// ones, each typo needs this many for each parameter: eight periods of a periodic rule.
inline constexpr long repeats_a_typo_and_parameter = 8;
/// If the terms are new, each needs one for each parameter, and this many for each prediction that
/// its family asks beyond `spare_terms`: for a periodic rule, about three periods.
inline constexpr long periods_a_typo = 3;

// ---- What each family must predict besides

/// A quasi-polynomial: a whole period, so that each residue is tested, and this many terms more.
inline constexpr long terms_past_a_period = 2;
/// With a typo, this many periods, as only the typo's own residue speaks against it. Least prime
/// factors up to n = 34 are a quasi-polynomial of period 6, but for n = 25.
inline constexpr long periods_with_a_typo = 4;
/// A halving rule is two rules, for even and for odd n, so each needs the spare terms.
inline constexpr long halving_predictions = 2 * spare_terms;
inline constexpr long halving_predictions_with_a_typo = 2 * halving_predictions;
/// Long convergents say no more than their partial quotients do, which are small. So predictions
/// are counted: this many for each parameter, and twice as many for each irregular quotient.
inline constexpr long convergents_a_parameter = 2;
/// The exponents of a product of (1 - x^k)^e must vanish up to this many times the last k, because
/// partitions into squares or into powers of 3 have gaps that long.
inline constexpr long euler_gap_factor = 3;
/// A simpler recurrence for a formula's own terms. Those cost nothing, so it is asked for plenty.
inline constexpr long refit_spare_terms = 4 * spare_terms;
/// A fit modulo a prime is costly to lift if it has many unknowns. Past this many, its spare terms
/// must hold half of `bits_a_parameter` for each further one, or it could hardly be believed.
inline constexpr long unknowns_always_lifted = 48;
inline constexpr double bits_a_lifted_unknown = bits_a_parameter / 2;

// ---- Closed forms in harmonic numbers, powers and Lucas sequences, and algebraic series

/// The choice of the sequences that a formula is made of costs as a number does. So does each base
/// of a power such as (n + 1)^n, though a prime factor of the terms shows it.
inline constexpr long parameters_of_a_choice = 1;

// ---- Formulas in several variables

/// Values that must be predicted for each variable, so that no formula rests on one row.
inline constexpr long predictions_a_variable = spare_terms;
/// Any function of a variable with three values is a quadratic in it, however many rows there are.
/// So the points must fix the formula without this many of the greatest values of each variable.
/// It is the two predictions that a small polynomial needs.
inline constexpr long spare_layers = 2;
/// A table n f(k) says no more about f than one row does, so a larger formula needs more layers: a
/// third of them, up to a number that no chance fit survives. With two, 12 values of n times the
/// number of partitions of k pass as a polynomial plus (-1)^k times another.
inline constexpr long layers_for_each_spare_one = 3;
inline constexpr long most_spare_layers = 8;
/// Up to this many layers, two do for a rational function, which then has at most three numbers in
/// each row. Sums of exponentials always need `spare_terms`, as their bases were chosen too.
inline constexpr long layers_of_a_small_table = 5;
/// One typo, and one more for so many values, up to `typos_in_a_table`. A diagonal or a row that
/// follows another rule has more, in a table of any size that could hide it.
inline constexpr long values_for_each_typo = 64;
inline constexpr long typos_in_a_table = 4;
/// An edge with one value, such as k = 0, has a place and a value, as a typo has. It needs this
/// many points, or it is no pattern.
inline constexpr long fewest_points_of_an_edge = spare_terms;

// ---- A period that sets in late

/// A shorter run is no pattern, either at the end of the terms or within their start, as slow
/// sequences are full of short runs.
inline constexpr long shortest_pattern = 8;
/// What the predicted terms must hold, beyond a bit for each term that fixed the rule. The start is
/// not charged, so this stands in for the choice of its length and of the period.
inline constexpr double tail_bits = 32;
/// The start could have ended at any term, so the odds against the tail must be this many times
/// the number of terms. That is a union bound over the places where it could have ended.
inline constexpr double odds_a_term = 4;
/// The odds against a constant tail. It has no other evidence, and rare events such as Mersenne
/// primes leave long gaps.
inline constexpr double odds_for_a_constant = 1e12;
/// Fewer breaches say too little about how often the rule breaks.
inline constexpr long fewest_misses = 4;
/// A pattern that goes by decimal digits lasts up to nine times as long as all before it.
inline constexpr long outlasting_factor = 10;
/// An earlier pattern that broke counts against the tail if it ran for this part of the start.
/// One that goes by binary digits runs for half of it, or for a quarter the time before.
inline constexpr long false_start_divisor = 4;
/// Fewer faults in the first terms are read as typos, where that reading is believed. A table of a
/// polynomial more often has a few typos than a late start, and a game's period the reverse.
inline constexpr long fewest_irregular_terms = 2;
inline constexpr long fewest_irregular_terms_of_a_polynomial = 5;

// ---- Lattice reduction, which has no spare terms

/// The chance that a vector stands out, or that terms stay whole, by accident is about 2^-this. It
/// is more than `bits_for_two_terms`, as nothing at all was predicted.
inline constexpr long convincing_bits = 64;
/// The next vector must also be longer by this many bits. In a lattice of high dimension, reduction
/// leaves gaps of a few bits by itself.
inline constexpr long least_gap_bits = 8;
/// Further terms that must stay whole. A divisor of only 8 at each step gives `convincing_bits`.
inline constexpr long terms_kept_whole = 24;

// ---- When a formula that is believed gets a caution

/// If zeros and repeats outnumber the other predicted terms by more than this factor. Up to that,
/// they are the zeros of an ordinary series in x^2 or x^3.
inline constexpr long dull_terms_a_telling_one = 2;
/// If no predicted term is new, the formula has more parameters than this, and the terms hold less
/// than this many times the bits needed. The first digits of 2^n are such a case: they have period
/// 10 up to n = 45.
inline constexpr double parameters_of_a_short_cycle = 5;
inline constexpr double safe_multiple_of_needed_bits = 3;

}  // namespace exacta::guess
