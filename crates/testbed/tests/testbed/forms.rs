use testbed::Form;

#[test]
fn form_parses_fields_textures_texts_and_geometry() {
    let text = r"size[8,6]style[spin;bgimg=lit.png;bgimg_middle=4]image[0,0;1,1;a.png^\[opacity:9]
        label[1,1;Bob\; \]x\\]container[2,1]image_button[1,1;2,1;b.png;spin;Go]container_end[]
        model[0,0;1,3;reel;reel.b3d;c.png,d.png^\[combine:1x1:0\,0=e.png]field[0,4;2,1;bet;Bet;5]tooltip[spin;Tip]";
    let form = Form { name: "test".into(), text: text.into() };
    assert_eq!(form.get_field_names(), ["spin", "bet"]);
    assert_eq!(form.get_textures(), ["lit.png", "a.png^[opacity:9", "b.png", "c.png", "d.png^[combine:1x1:0,0=e.png"]);
    assert_eq!(form.get_texts(), [r"Bob; ]x\", "Go", "Bet", "5", "Tip"]);
    assert_eq!((form.get_size(), form.find_field_center("spin")), (Some([8.0, 6.0]), Some([4.0, 2.5])));
    assert_eq!(form.find_field_center("bet"), Some([1.0, 4.5]));
}
