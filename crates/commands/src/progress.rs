//! The line or bar that shows progress on a terminal. Dropping it erases it.

#[cfg(not(target_arch = "wasm32"))]
pub use on_terminal::Progress;

#[cfg(not(target_arch = "wasm32"))]
mod on_terminal {
    use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

    const LINE: &str = "{wide_msg}";
    const BAR: &str = "[{bar:20}] {eta:>3} left  {wide_msg}";
    const BAR_STEPS: u64 = 10_000;

    #[derive(Debug, Default)]
    pub struct Progress(Option<ProgressBar>);

    impl Progress {
        pub fn is_visible() -> bool {
            !ProgressDrawTarget::stderr().is_hidden()
        }

        /// Shows `line`, with a bar that is `done` full if that is given.
        pub fn draw(&mut self, done: Option<f64>, line: String) {
            self.0.take_if(|bar| bar.length().is_some() != done.is_some());
            let steps = (done.unwrap_or(0.0) * BAR_STEPS as f64) as u64;
            let bar = self.0.get_or_insert_with(|| {
                let style = ProgressStyle::with_template(if done.is_some() { BAR } else { LINE });
                ProgressBar::with_draw_target(done.map(|_| BAR_STEPS), ProgressDrawTarget::stderr())
                    .with_style(style.expect("the templates are valid").progress_chars("#."))
                    .with_position(steps)
                    .with_finish(ProgressFinish::AndClear)
            });
            bar.set_position(steps);
            bar.set_message(line);
        }
    }
}

/// A browser has no terminal, and there indicatif would tie a site's module to wasm-bindgen.
#[cfg(target_arch = "wasm32")]
#[derive(Debug, Default)]
pub struct Progress {}

#[cfg(target_arch = "wasm32")]
impl Progress {
    pub fn is_visible() -> bool {
        false
    }

    pub fn draw(&mut self, _done: Option<f64>, _line: String) {}
}
