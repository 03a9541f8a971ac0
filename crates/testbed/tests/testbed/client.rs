use std::fs;

use anyhow::Result;
use testbed::{Client, poll_until};

use crate::configure_kiosk_server;

#[test]
fn client_sends_clicks_and_chat_and_captures_screen() -> Result<()> {
    let server = configure_kiosk_server().start()?;
    server.run_lua("core.set_node(vector.new(0, 2, 2), {name = 'kiosk:kiosk'})")?;
    let bob = server.join("bob")?;
    bob.move_to([5.0, 0.5, 0.0])?;
    let client = Client::builder("alice").with_window_size(640, 480).with_setting("fps_max", 20).join(&server)?;

    // The client does not signal when it has rendered the map or a form, so each input is retried until it takes
    // effect.
    poll_until("the kiosk's bell", || client.right_click().map(|()| bob.get_sounds().pop()))?;
    poll_until("a click on the small button", || {
        client.click_iu([8.8, 7.2], [10.0, 8.0])?;
        Ok((server.run_lua("return kiosk.events[#kiosk.events]")?["buy"] == "Buy").then_some(()))
    })?;
    client.press_key("Escape")?;
    server.wait_until("return kiosk.events[#kiosk.events].quit")?;
    poll_until("a line of chat", || {
        client.send_chat("hello bob")?;
        Ok(bob.get_chat_history().into_iter().find(|line| line == "<alice> hello bob"))
    })?;

    let output_directory = tempfile::tempdir()?;
    let (screenshot_path, video_path) =
        (output_directory.path().join("shot.png"), output_directory.path().join("clip.mkv"));
    client.save_screenshot(&screenshot_path)?;
    assert_eq!(fs::read(screenshot_path)?[16..24], [640u32.to_be_bytes(), 480u32.to_be_bytes()].concat());
    client.record_video(&video_path, 0.2)?;
    assert!(fs::metadata(video_path)?.len() > 1000);
    assert!(client.read_resident_bytes()? > 10 << 20);
    Ok(())
}
