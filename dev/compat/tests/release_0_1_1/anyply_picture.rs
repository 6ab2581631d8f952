use anyply_picture::Drawing as _;
use anyply_picture::Draw as _;
fn drawing_is(it: anyply_picture::Drawing) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
