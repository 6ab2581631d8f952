use anyply_app::{Registry};

fn registry_fn() { let _: Registry = anyply::registry(); }
