//! Chooses processor instructions at run time, so that one build is both portable and fast.

/// Compiles a function twice on x86-64: for the baseline, which lacks even POPCNT, and for
/// x86-64-v3. Whatever is inlined into it, a game's own code too, gets the faster instructions.
/// Debug builds get only the baseline, which halves their time to compile. The crate that uses it
/// must depend on `multiversion`.
#[macro_export]
macro_rules! with_best_instructions {
    ($function:item) => {
        #[cfg_attr(
            not(debug_assertions),
            multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+fma+lzcnt+popcnt"))
        )]
        $function
    };
}
