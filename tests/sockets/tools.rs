//! `arcade bench`, `completions` and `man`.

use serde_json::Value;
use tempfile::TempDir;

use crate::served::{arcade, outcome};

fn run(args: &str) -> Result<String, (i32, String)> {
    outcome(arcade(TempDir::new().unwrap().path()).args(args.split(' ')))
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "it calls from loopback addresses that macOS lacks")]
fn bench_plays_matches_among_unruly_clients_and_reports_every_figure() {
    let report = run("bench --rooms 2 --spectators 3 --seconds 2 --tls --unruly --json").unwrap();
    let report: Value = serde_json::from_str(&report).unwrap();
    assert_eq!((report["rooms"].as_u64(), report["dropped"].as_u64()), (Some(2), Some(0)));
    for figure in ["snapshots_per_s_per_client", "ticks_per_s", "tick_late_p99_ms", "bytes_per_s_per_client"]
    {
        assert!(report[figure].as_f64() > Some(0.0), "{figure} in {report}");
    }
    for figure in ["server_cpu_pct", "cpu_us_per_snapshot", "rss_mib"] {
        assert_eq!(report[figure].is_number(), cfg!(target_os = "linux"), "{figure} in {report}");
    }
    assert!(report["unruly_visits"]["junk"].as_u64() > Some(0), "{report}");
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "it calls from loopback addresses that macOS lacks")]
fn bench_fills_every_seat_of_a_party_game_by_any_door() {
    for (door, figure) in [("datagrams", "snapshots_as_datagrams_pct"), ("ssh", "frames_per_s_per_guest")] {
        let report = run(&format!("bench --game rumble --door {door} --rooms 1 --seconds 3 --json")).unwrap();
        let report: Value = serde_json::from_str(&report).unwrap();
        assert_eq!((report["players"].as_u64(), report["dropped"].as_u64()), (Some(6), Some(0)));
        for figure in [figure, "in_play_pct", "inputs_per_s_per_player"] {
            assert!(report[figure].as_f64() > Some(0.0), "{figure} in {report}");
        }
    }
}

#[test]
fn bench_takes_no_target_and_no_impossible_load() {
    for args in ["localhost", "--rooms 0", "--rooms 1000000", "--seconds 0", "--game chess", "--window 9x9"] {
        assert_eq!(run(&format!("bench {args}")).unwrap_err().0, 2, "{args}");
    }
}

#[test]
fn completions_and_the_man_page_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = run(&format!("completions {shell}")).unwrap();
        assert!(script.contains("serve") && script.contains("trusted-proxy"), "{shell}");
    }
    assert_eq!(run("completions dos").unwrap_err().0, 2);
    let page = run("man").unwrap();
    assert!(
        [".TH arcade 1", ".SH \"ARCADE SERVE\"", r"trusted\-proxy"].iter().all(|part| page.contains(part))
    );
}
