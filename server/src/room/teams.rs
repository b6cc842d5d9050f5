//! Putting people into teams, which is a matter of who sits where.

use std::cmp::Reverse;

use arcade_protocol::Teams;

use super::occupant::Occupant;

/// As even as can be: the strongest first, each to the weakest team that is short of its share of people.
pub(super) fn draw(seats: &[Occupant], count: usize, strength: impl Fn(Occupant) -> u32) -> Vec<Occupant> {
    let (mut people, mut rest): (Vec<Occupant>, Vec<_>) =
        seats.iter().partition(|seat| seat.member().is_some());
    people.sort_by_key(|&person| (Reverse(strength(person)), person.member(), person.is_partner()));
    rest.sort_by_key(|&seat| seat == Occupant::Empty);
    let (mut teams, size) = (vec![Vec::new(); count], people.len().div_ceil(count));
    let total = |team: &Vec<Occupant>| team.iter().map(|&person| strength(person)).sum::<u32>();
    for person in people {
        let open = teams.iter_mut().filter(|team| team.len() < size);
        open.min_by_key(|team| (total(team), team.len())).into_iter().for_each(|team| team.push(person));
    }
    for filler in rest {
        teams.iter_mut().min_by_key(|team| team.len()).into_iter().for_each(|team| team.push(filler));
    }
    teams.concat()
}

/// The same teams, as small as they can be but at least `size` each, with `filler` in the seats that are over.
pub(super) fn resized(seats: &[Occupant], count: usize, size: usize, filler: Occupant) -> Vec<Occupant> {
    let taken =
        |team: &[Occupant]| Vec::from_iter(team.iter().copied().filter(|&seat| seat != Occupant::Empty));
    let mut teams = Vec::from_iter(seats.chunks(seats.len().div_ceil(count).max(1)).map(taken));
    let size = teams.iter().map(Vec::len).fold(size.max(Teams::SMALLEST), usize::max);
    teams.resize(count, Vec::new());
    teams.iter_mut().for_each(|team| team.resize(size, filler));
    teams.concat()
}

#[cfg(test)]
mod tests {
    use arcade_protocol::MemberId;

    use super::*;

    /// A digit is someone of that strength, `b` a bot and `.` an empty seat.
    fn seats(text: &str) -> Vec<Occupant> {
        let seat = |mark: char| match mark.to_digit(10) {
            Some(strength) => Occupant::Member(MemberId(strength)),
            None if mark == 'b' => Occupant::Bot,
            None => Occupant::Empty,
        };
        text.chars().map(seat).collect()
    }

    #[test]
    fn the_strongest_gets_the_weakest_and_a_short_team_gets_the_bot() {
        let drawn = |text, count| draw(&seats(text), count, |person| person.member().unwrap().0);
        assert_eq!(drawn("1259", 2), seats("9152"));
        assert_eq!(drawn("13579b", 2), seats("93175b"));
        assert_eq!(drawn("123456", 3), seats("615243"));
        assert_eq!(drawn("12b...", 2), seats("2b.1.."));
    }

    #[test]
    fn teams_keep_their_people_as_they_shrink_and_grow() {
        assert_eq!(resized(&seats("1.2.3."), 2, 0, Occupant::Bot), seats("123b"));
        assert_eq!(resized(&seats("123b"), 2, 3, Occupant::Empty), seats("12.3b."));
        assert_eq!(resized(&seats("123..."), 2, 0, Occupant::Bot), seats("123bbb"));
    }
}
