use maze_core::base::random::Random;
use maze_core::base::squeezed::Squeezed;

#[test]
fn records_come_back_in_order_whatever_their_widths() {
    let mut random = Random::new(1);
    for _ in 0..2000 {
        let widths = Vec::from_iter((0..=random.below(4)).map(|_| [0, 1, 64, random.below(65)][random.below(4)]));
        let records = 1 + random.below(40);
        let word = |&width: &usize| {
            let full = (random.below(1 << 31) as u128).pow(4) | 1 << 63;
            ((full & ((1 << width) - 1)) >> [0, random.below(65)][random.below(2)]) as u64
        };
        let words = Vec::from_iter(widths.iter().cycle().take(records * widths.len()).map(word));
        let back = Squeezed::new(&words, widths.len()).words();
        let [mut given, mut back] = [&words, &back].map(|words| Vec::from_iter(words.chunks(widths.len())));
        assert!(back.is_sorted_by_key(|record| record[0]));
        given.sort();
        back.sort();
        assert_eq!(back, given);
    }
}
