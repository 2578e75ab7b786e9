//! What completion offers, and where.

use maze_lang::Session;
use maze_lang::ide::complete::at_end_of;

#[test]
fn completion_knows_where_it_is() {
    let script = "maze town { ford: mill -- \"St Mary\"; mill -- moor }\n\
                  maze farm { mud -- barn }\n\
                  let w = solve farm from mud to barn";
    let mut session = Session::new();
    session.run("", script).unwrap();
    let entries = |folder: &str| {
        let names = if folder.is_empty() { "levels/ level.txt town.maze" } else { "first.txt .hidden" };
        names.split(' ').map(String::from).collect()
    };
    for (text, expected) in [
        ("so", "sokoban( solve sorted("),
        ("count tr", "trails trees triangles("),
        ("count shortest l", "labyrinth( length load("),
        ("count routes in t", "torus( town triangles("),
        ("solve town f", "from"),
        ("solve town from m", "mill moor"),
        ("solve from m", "mud"),
        ("assert (count trails in town via mill, S", "\"St Mary\""),
        ("solve town to \"mi", "\"mill\""),
        ("count town over f", "ford"),
        ("solve town from mill t", "to turns"),
        ("solve by ", "left hand right hand tremaux"),
        ("w.p", "passages places"),
        ("town.st", "starts"),
        ("(analyze town).d", "dead_ends"),
        ("(solve town).st", "steps"),
        ("menage 5 s", "seed straight"),
        ("maze m {\n church -- inn\n inn -- ch", "church"),
        ("maze m = town {\n remove mo", "moor"),
        ("maze m { a -- b ti", "times"),
        ("maze m { a -- b }; g", "gcd( grid("),
        ("table t { co", "couple"),
        ("print bin", "binomial("),
        ("load(\"l", "level.txt\" levels/"),
        ("load(\"levels/", "first.txt\""),
        ("# so", ""),
    ] {
        assert_eq!(at_end_of(text, session.scope(), &entries).1.join(" "), expected, "{text}");
    }
}
