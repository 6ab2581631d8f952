//! Every link within the manual leads to a file, and to a heading if it names one.

use std::fs;

use crate::pages;

/// As GitHub names them.
fn anchors(page: &str) -> Vec<String> {
    let anchor = |heading: &str| {
        let kept = heading.trim().chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
        kept.collect::<String>().to_lowercase().replace(' ', "-")
    };
    page.lines().filter(|it| it.starts_with('#')).map(|it| anchor(it.trim_matches('#'))).collect()
}

#[test]
fn no_link_is_broken() {
    let (mut links, mut broken) = (0, Vec::new());
    for (page, text) in pages::all() {
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for target in targets.filter(|it| !it.starts_with("http")) {
            let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
            let path = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_anchor = |text: String| anchors(&text).iter().any(|it| it == anchor);
            if !path.exists()
                || !anchor.is_empty() && !fs::read_to_string(path).is_ok_and(has_anchor)
            {
                broken.push(format!("{}: {target}", page.display()));
            }
            links += 1;
        }
    }
    assert!(links > 100 && broken.is_empty(), "{links} links: {broken:#?}");
}
