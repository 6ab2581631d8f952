use anyply::registry as _;
fn registry() { let _: anyply_app::Registry = anyply::registry(); }
