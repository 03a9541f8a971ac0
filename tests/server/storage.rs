//! A ledger that is full, read-only, locked, damaged, too new, restored or deleted.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use minislots::store::FILE_NAME;
use rusqlite::Connection;
use testbed::{Player, Server, poll_until};

use crate::support::*;

fn get_ledger_path(server: &Server) -> PathBuf {
    server.get_world_directory().join(FILE_NAME)
}

/// A stopped world in which Alice has 20 Mg in her wallet and 50 Mg in her hand.
fn create_stopped_world() -> Result<Server> {
    let server = configure_server().start()?;
    place_cabinet(&server, "sure", CABINET_POS)?;
    let _alice = join_at_cabinet(&server, "alice", 20)?;
    server.give_items("alice", "currency:minegeld_10 5")?;
    server.stop()?;
    Ok(server)
}

/// Every way to hand over money is refused with `cause`, and the server stays up.
fn assert_closed(server: &Server, alice: &Player, cause: &str) -> Result<()> {
    alice.wield_item("currency:minegeld_10")?;
    alice.right_click(CABINET_POS)?;
    for answer in [alice.wait_for_chat("The casino is closed")?, alice.run_command("/casino deposit")?] {
        assert!(answer.contains(cause), "{answer}");
    }
    assert_eq!((count_carried_money(alice), alice.get_open_form()), (from_mg(50), None));
    assert_eq!(server.read_log().lines().filter(|line| line.contains(cause)).count(), 1, "{}", server.read_log());
    server.ensure_running()
}

/// The casino opens by itself, and has lost nothing.
fn assert_reopens(alice: &Player) -> Result<()> {
    let answer = poll_until("the casino to open", || {
        std::thread::sleep(std::time::Duration::from_millis(200));
        Ok(Some(alice.run_command("/casino deposit")?).filter(|answer| !answer.contains("closed")))
    })?;
    assert!(answer.contains("Wallet: 70 Mg"), "{answer}");
    Ok(())
}

/// Says whether a wrapper works here, and why a test is skipped if it does not.
fn is_wrapper_usable(wrapper: &[&str]) -> bool {
    let output = Command::new(wrapper[0]).args(&wrapper[1..]).arg("true").output();
    let works = output.as_ref().is_ok_and(|output| output.status.success());
    if !works {
        // Written past the test harness, which hides the output of a test that passes.
        let line = format!("skipped: `{}` does not work here: {output:?}\n", wrapper.join(" "));
        let _ = std::io::Write::write_all(&mut std::io::stderr(), line.as_bytes());
    }
    works
}

#[test]
fn a_damaged_or_newer_ledger_closes_the_casino_and_is_left_as_it_is() -> Result<()> {
    let mut server = create_stopped_world()?;
    let good = fs::read(get_ledger_path(&server))?;
    let (mut damaged, mut newer) = (good.clone(), good.clone());
    damaged[good.len() / 2..].fill(0xa5);
    // The last byte of SQLite's `user_version`.
    newer[63] = 99;
    for (bytes, cause) in [(damaged, "the ledger is damaged"), (newer, "has format 99")] {
        fs::write(get_ledger_path(&server), &bytes)?;
        server.restart()?;
        assert_closed(&server, &server.join("alice")?, cause)?;
        server.stop()?;
        assert!(fs::read(get_ledger_path(&server))? == bytes, "the file was changed");
    }
    Ok(())
}

#[test]
fn a_read_only_ledger_closes_the_casino_until_it_may_be_written() -> Result<()> {
    let mut server = create_stopped_world()?;
    if fs::metadata(get_ledger_path(&server))?.uid() == 0 {
        // Permissions bind root only once it has given up this capability.
        let wrapper = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"];
        if !is_wrapper_usable(&wrapper) {
            return Ok(());
        }
        server.set_wrapper_command(&wrapper);
    }
    let before = fs::read(get_ledger_path(&server))?;
    fs::set_permissions(get_ledger_path(&server), Permissions::from_mode(0o444))?;
    server.restart()?;
    let alice = server.join("alice")?;
    assert_closed(&server, &alice, "is read-only")?;
    assert!(fs::read(get_ledger_path(&server))? == before, "the file was changed");
    fs::set_permissions(get_ledger_path(&server), Permissions::from_mode(0o644))?;
    assert_reopens(&alice)
}

#[test]
fn a_locked_ledger_closes_the_casino_until_it_is_let_go() -> Result<()> {
    let mut server = create_stopped_world()?;
    let other = Connection::open(get_ledger_path(&server))?;
    other.execute_batch("BEGIN IMMEDIATE")?;
    server.restart()?;
    let alice = server.join("alice")?;
    assert_closed(&server, &alice, "another program has locked")?;
    other.execute_batch("COMMIT")?;
    assert_reopens(&alice)?;

    alice.right_click(CABINET_POS)?;
    other.execute_batch("BEGIN IMMEDIATE")?;
    alice.clear_history();
    alice.press_button("spin")?;
    alice.wait_for_chat("another program has locked")?;
    other.execute_batch("COMMIT")?;
    assert!(alice.run_command("/casino balance")?.contains("Wallet: 70 Mg. Bet so far: 0 Mg"));
    Ok(())
}

#[test]
fn a_full_disk_closes_the_casino_until_there_is_room() -> Result<()> {
    // The ledger moves to a small disk that only the server can see. The engine would not survive a full one itself.
    let mut server = create_stopped_world()?;
    let disk = server.get_world_directory().join("disk");
    fs::create_dir(&disk)?;
    fs::rename(get_ledger_path(&server), server.get_world_directory().join("moved"))?;
    symlink(disk.join(FILE_NAME), get_ledger_path(&server))?;
    let script =
        format!("mount -t tmpfs -o size=1m tmpfs \"$0\" && cp \"$0/../moved\" \"$0/{FILE_NAME}\"; exec \"$@\"");
    let wrapper = ["unshare", "--map-root-user", "--mount", "sh", "-c", &script, &disk.to_string_lossy()];
    if !is_wrapper_usable(&[
        "unshare",
        "--map-root-user",
        "--mount",
        "sh",
        "-c",
        "mount -t tmpfs tmpfs \"$0\"",
        wrapper[6],
    ]) {
        return Ok(());
    }
    server.set_wrapper_command(&wrapper);
    server.restart()?;
    let alice = server.join("alice")?;
    let disk = PathBuf::from(format!("/proc/{}/root{}", server.get_process_id(), disk.display()));
    let before = fs::read(disk.join(FILE_NAME))?;
    assert!(fs::write(disk.join("ballast"), vec![1; 1 << 20]).is_err());
    assert_closed(&server, &alice, "the disk is full")?;
    assert!(fs::read(disk.join(FILE_NAME))? == before, "the file was changed");
    fs::remove_file(disk.join("ballast"))?;
    assert_reopens(&alice)
}

#[test]
fn a_copy_of_a_stopped_world_is_a_whole_backup() -> Result<()> {
    let mut original = create_stopped_world()?;
    original.restart()?;
    let alice = original.join("alice")?;
    alice.run_command("/casino cashout")?;
    alice.run_command("/casino deposit 10")?;
    original.kill();
    let copy = configure_server().with_world(original.get_world_directory()).start()?;
    assert!(copy.join("alice")?.run_command("/casino deposit")?.contains("Wallet: 70 Mg"));
    assert_consistent(&copy)
}

#[test]
fn a_ledger_that_is_restored_or_deleted_without_its_world_pays_nothing_twice() -> Result<()> {
    let mut server = create_stopped_world()?;
    server.restart()?;
    let alice = server.join("alice")?;
    alice.run_command("/casino cashout")?;
    let voucher = crate::situations_money::find_voucher(&server, "alice")?;
    server.stop()?;
    let backup = fs::read(get_ledger_path(&server))?;
    server.restart()?;
    let alice = server.join("alice")?;
    alice.run_command("/casino deposit")?;
    alice.run_command("/casino cashout notes")?;
    for (restored, name) in [(true, "bob"), (false, "carol")] {
        server.stop()?;
        if restored {
            fs::write(get_ledger_path(&server), &backup)?
        } else {
            fs::remove_file(get_ledger_path(&server))?
        }
        server.restart()?;
        let finder = server.join(name)?;
        server.give_items(name, &voucher)?;
        finder.run_command("/casino deposit")?;
        let alice = server.join("alice")?;
        assert_eq!(
            [count_carried_money(&alice), get_wallet_balance(&server, "alice")?, get_wallet_balance(&server, name)?],
            [from_mg(70), from_mg(0), from_mg(0)]
        );
        assert_consistent(&server)?;
    }
    Ok(())
}
