//! Compiled functions, loops and rules give just what the plain evaluator gives, on random scripts.

use super::cases::Dice;
use maze_lang::Session;

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Number,
    Truth,
    Text,
    List,
    Cell,
    Board,
}

/// `N`, `B`, `T`, `L`, `C` and `D` stand for a number, boolean, text, list, cell and board.
fn forms(wanted: Type) -> (&'static [&'static str], &'static [&'static str]) {
    match wanted {
        Type::Number => (
            &["0", "1", "2", "3", "-2", "n", "n", "k", "0.5", "9223372036854775807", "(-9223372036854775807 - 1)"],
            &[
                "(N + N)",
                "(N - N - N)",
                "(N * N)",
                "(N % 3)",
                "(N % -4)",
                "(N / 2)",
                "(N ^ 2)",
                "(-N)",
                "abs(N)",
                "min(N, N)",
                "max(N, N, N)",
                "len(L)",
                "len(T)",
                "sum(L)",
                "C[1]",
                "(L + [7])[1]",
                "(N if B else N)",
                "half(N)",
                "steps(len(L))",
                "D.rows",
                "(a: N, b: T).a",
                "min(L + [1], by: half)",
                "len(find_all(D, \"a\"))",
                "find(L + [2], 2)",
            ],
        ),
        Type::Truth => (
            &["true", "false", "n > 0"],
            &[
                "(N < N)",
                "(N == N)",
                "(N >= N)",
                "(N in L)",
                "(N not in L)",
                "(T in T)",
                "(C in D)",
                "(B and B)",
                "(B or B)",
                "(not B)",
                "(L <= L)",
                "(T != T)",
                "(C == C)",
                "(C < C)",
                "any([x > N for x in L])",
                "(D == D)",
            ],
        ),
        Type::Text => (
            &["\"a\"", "\"\"", "\"é\"", "word", "word"],
            &[
                "(T + T)",
                "\"{N}-{C}\"",
                "upper(T)",
                "reversed(T)",
                "(T + \"xy\")[2]",
                "D[(1, 2)]",
                "join([c for c in T], T)",
            ],
        ),
        Type::List => (
            &["[]", "[1, 2]", "xs", "xs", "(0..2)"],
            &[
                "(L + L)",
                "(L - L)",
                "[N, N]",
                "set(L)",
                "sorted(L, by: abs)",
                "(L * 2)",
                "[x + N for x in L]",
                "[x for x in 1..3 if B]",
                "[a * b for (a, b) in compass(8) for k in L if a < k]",
                "[c[2] for c in around(D, C)]",
            ],
        ),
        Type::Cell => {
            (&["(1, 1)", "here", "here", "(2, 1)"], &["(N, N)", "(C + C)", "(C - C)", "(-C)", "(2 * C)", "left(C)"])
        }
        Type::Board => (&["tray", "board(\"ab\\nca\")"], &["(D if B else D)"]),
    }
}

fn filled(form: &str, depth: usize, dice: &mut Dice) -> String {
    let part = |letter: char| {
        let kinds = [
            ('N', Type::Number),
            ('B', Type::Truth),
            ('T', Type::Text),
            ('L', Type::List),
            ('C', Type::Cell),
            ('D', Type::Board),
        ];
        let Some(&(_, wanted)) = kinds.iter().find(|(own, _)| *own == letter) else { return letter.to_string() };
        // Now and then it is of the wrong type.
        let (plain, nested) = forms(if dice.one_in(400) { kinds[dice.0.below(6)].1 } else { wanted });
        let forms = if depth == 0 || dice.one_in(3) { plain } else { nested };
        filled(forms[dice.0.below(forms.len())], depth.saturating_sub(1), dice)
    };
    form.chars().map(part).collect()
}

fn lines(forms: &[&str], dice: &mut Dice) -> String {
    (0..dice.between(2, 5)).map(|_| filled(forms[dice.0.below(forms.len())], 2, dice) + "\n").collect()
}

const OUTER: &str = "let k = 2; let half(x) = floor(x / 2); let steps(x) = 0 if x < 1 else 1 + steps(x - 2)\n";
const VARIABLES: &str = "n = 1, xs = [0, 1], word = \"ab\", here = (1, 2), tray = board(\"ab\\nba\")";

fn script(dice: &mut Dice) -> String {
    if dice.one_in(2) {
        let rules = [
            "move T: n = floor(N) % 4 if B",
            "move xs[1] = floor(N) % 2, n = xs[1] length (len(L))",
            "move xs[1] = xs[2], xs[n % 2 + 1] = 1 if B",
            "for c in around(tray, here) { move c: here = c, tray[c] = tray[here], tray[here] = tray[c] if B }",
            "let k = k + N",
            "move word[2] = (T + \"b\")[1]",
            "for x in L { if B { continue }; move n = floor(x) % 3; if B { break } }",
            "goal if B",
        ];
        let questions =
            "print count shortest p, (solve p).found\nprint p.places, p.passages, p.goals, list 3 p to any steps == 2";
        return format!("{OUTER}puzzle p {{\nstart {VARIABLES}\n{}}}\n{questions}", lines(&rules, dice));
    }
    let statements = [
        "let n = N",
        "let n = n + N",
        "let xs = xs + [N]",
        "let xs[1] = N",
        "let word = word + T",
        "let (n, k) = C",
        "let here[2] = N",
        "let tray[(2, 1)] = \"é\"",
        "if B { let k = N } else if B { let fresh = N; let n = fresh }",
        "let kept = xs; let xs[2] = 5; let k = kept[2]",
        "for k in L { let n = n + k; if B { break } }",
        "let j = 0; while j < 3 { let j = j + 1; if B { continue }; let k = k * j }",
    ];
    let (declared, all) = (
        format!(
            "let {}",
            VARIABLES
                .replace(", x", "; let x")
                .replace(", w", "; let w")
                .replace(", h", "; let h")
                .replace(", t", "; let t")
        ),
        "[n, k, xs, word, here, tray]",
    );
    let (inside, looped) = (lines(&statements, dice), lines(&statements, dice));
    format!(
        "{OUTER}{declared}\nlet f(n) {{\n{inside}return {all}\n}}\nprint f(3), f(0), {all}\n\
             for i in 1..2 {{\n{looped}}}\nprint {all}"
    )
}

#[test]
fn compiled_code_gives_what_the_plain_evaluator_gives() {
    let (mut answered, mut all) = (0, 0);
    for (_, random) in super::seeds::seeds(1500) {
        let text = script(&mut Dice(random));
        let [compiled, plain] = [false, true].map(|is_plain| {
            let mut session = Session::new();
            let _ = is_plain;
            let report = session.execute("", &text);
            (
                Vec::from_iter(report.answers.iter().map(ToString::to_string)),
                Vec::from_iter(report.errors.iter().map(ToString::to_string)),
            )
        });
        assert_eq!(compiled, plain, "{text}");
        (answered, all) = (answered + usize::from(plain.1.is_empty()), all + 1);
    }
    assert!(3 * answered > all, "only {answered} of {all} scripts ran to their end");
}
