//! The real client, with a mouse.

use anyhow::{Context, Result};
use image::GrayImage;
use itertools::iproduct;
use testbed::{Client, Form, Server, poll_until};

use crate::support::*;

/// Each button that is clicked, and a button of the screen that it leads to.
const SCREEN_SEQUENCE: [(&str, &str); 8] = [
    ("lines_3", "spin"),
    ("help", "showpaylines"),
    ("showpaylines", "showpaytable"),
    ("back", "spin"),
    ("cslot", "back"),
    ("back", "spin"),
    ("admin", "save"),
    ("back", "spin"),
];
const FORMSPEC_RECORDER: &str = "local show = core.show_formspec
    function core.show_formspec(player, name, text) minislots.last_form = text; return show(player, name, text) end";

/// Captures each screen of `SCREEN_SEQUENCE`, and then spins. It clicks where `reference_screens`'s forms have their buttons, or else its own.
fn capture_screens(coordinates: &str, reference_screens: &[(Form, GrayImage)]) -> Result<Vec<(Form, GrayImage)>> {
    let server = Server::builder()
        .with_setting("minislots.coordinates", coordinates)
        .with_lua_mod("form_recorder", FORMSPEC_RECORDER)
        .start()?;
    // In a window of this height, every version of the client draws a whole number of pixels to an IU.
    let client = Client::builder("alice")
        .with_window_size(1000, 900)
        .with_setting("viewing_range", 20)
        .with_setting("enable_post_processing", false)
        .join(&server)?;
    place_cabinet(&server, "golden7s_deluxe", CABINET_POS)?;
    server.grant_privileges("alice", "slots_admin")?;
    server.run_lua(
        "local alice = core.get_player_by_name('alice')
         alice:set_wielded_item('currency:minegeld_100 5')
         core.registered_nodes['minislots:golden7s_deluxe'].on_rightclick(vector.new(0, 1, 2), nil, alice)",
    )?;
    let wait_for_form = |button: &str| {
        poll_until(button, || {
            let text = server.run_lua("local text = minislots.last_form; minislots.last_form = nil; return text")?;
            Ok(text
                .as_str()
                .map(|text| Form { name: String::new(), text: text.to_owned() })
                .filter(|form| form.has_field(button)))
        })
    };
    let (file, mut screens, mut form) =
        (server.get_world_directory().join("screen.png"), Vec::<(Form, GrayImage)>::new(), wait_for_form("spin")?);
    for (step, (button, next)) in SCREEN_SEQUENCE.into_iter().chain([("spin", "skip")]).enumerate() {
        client.move_pointer([2, 2])?;
        let take_screenshot = || client.save_screenshot(&file).and_then(|()| Ok(image::open(&file)?.into_luma8()));
        let mut last = take_screenshot()?;
        let screenshot = poll_until(&format!("the screen to settle before {button}"), || {
            let before = std::mem::replace(&mut last, take_screenshot()?);
            // The client may be behind: wait for the white of the reels at first, and later for a change.
            let has_changed = match screens.last() {
                None => last.iter().filter(|luma| **luma > 235).count() > 30_000,
                Some((_, previous)) => {
                    previous.iter().zip(last.iter()).filter(|(a, b)| a.abs_diff(**b) > 40).count() > 3000
                }
            };
            // The world keeps moving around the form.
            let crop_center =
                |screenshot: &GrayImage| image::imageops::crop_imm(screenshot, 250, 250, 500, 400).to_image();
            Ok((has_changed && crop_center(&before) == crop_center(&last)).then_some(before))
        })?;
        let target = reference_screens.get(step).map_or(&form, |(form, _)| form);
        client.click_in_form(target, target.find_field_center(button).context("no such button")?)?;
        screens.push((std::mem::replace(&mut form, wait_for_form(next)?), screenshot));
    }
    let spins = open_ledger(&server)?.list_history("alice", 5)?;
    assert_eq!(spins.iter().map(|round| round.stake).collect::<Vec<_>>(), [from_mg(3)]);
    let errors = client.read_log().lines().filter(|line| line.contains("ERROR")).collect::<Vec<_>>().join("\n");
    assert!(!errors.contains("minislots") && !errors.contains("element"), "{errors}");
    Ok(screens)
}

/// How far each high-contrast patch of the form in `a` has moved in `b`, in pixels.
fn measure_offsets(a: &GrayImage, b: &GrayImage, [width, height]: [u32; 2]) -> Vec<u32> {
    const PATCH_SIZE: u32 = 32;
    const MAX_OFFSET: i32 = 8;
    let (left, top) = ((a.width() - width) / 2, (a.height() - height) / 2);
    let corners =
        iproduct!((left..left + width - PATCH_SIZE).step_by(48), (top..top + height - PATCH_SIZE).step_by(48));
    let measure_offset = |(x, y): (u32, u32)| {
        let difference = |other: &GrayImage, dx: i32, dy: i32| {
            let row = |image: &GrayImage, x: i32, y: i32| {
                image.as_raw()[(y * a.width() as i32 + x) as usize..][..PATCH_SIZE as usize].to_vec()
            };
            let rows = (y as i32..)
                .take(PATCH_SIZE as usize)
                .step_by(2)
                .map(|y| (row(a, x as i32, y), row(other, x as i32 + dx, y + dy)));
            rows.map(|(a, b)| a.iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b))).sum::<u32>()).sum::<u32>()
        };
        let contrast = difference(a, 2, 0).min(difference(a, 0, 2));
        let candidates = iproduct!(-MAX_OFFSET..=MAX_OFFSET, -MAX_OFFSET..=MAX_OFFSET).take_while(|_| contrast > 6000);
        let (residual, distance) =
            candidates.map(|(dx, dy)| (difference(b, dx, dy), dx.unsigned_abs().max(dy.unsigned_abs()))).min()?;
        (residual < contrast / 4).then_some(distance)
    };
    corners.filter_map(measure_offset).collect()
}

#[test]
fn real_and_legacy_coordinates_render_the_same_screens_and_accept_the_same_clicks() -> Result<()> {
    let real = capture_screens("real", &[])?;
    let legacy = capture_screens("legacy", &real)?;
    for ((form, a), (_, b)) in real.iter().zip(&legacy) {
        let size = form.get_size().context("no size")?.map(|iu| (iu * 60.0) as u32);
        let offsets = measure_offsets(a, b, size);
        let max_offset = f64::from(offsets.iter().copied().max().context("nothing matches")?) / f64::from(size[0]);
        println!("{} patches, the largest offset is {:.2}% of the form's width", offsets.len(), max_offset * 100.0);
        assert!(offsets.len() >= 3 && max_offset <= 0.007, "{offsets:?} in {:?}", form.get_field_names());
    }
    Ok(())
}
