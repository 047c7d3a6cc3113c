//! Chooses CPU features at run time, so that one portable build is fast where it can be.

/// Runs the expression as code compiled for the best instructions that this CPU has.
///
/// Only what is inlined into the expression gains, so hot helpers are `#[inline(always)]`.
macro_rules! accelerated {
    ($work:expr) => {
        $crate::cpu::dispatch(
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use accelerated;

/// The same, but `None` on an old x86-64, for code too large to be worth compiling twice.
macro_rules! only_accelerated {
    ($work:expr) => {
        $crate::cpu::unless_old(
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use only_accelerated;

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub fn dispatch<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub fn unless_old<R>(work: impl FnOnce() -> R) -> Option<R> {
    Some(work())
}

#[cfg(not(target_arch = "x86_64"))]
pub use self::dispatch as widest;
#[cfg(target_arch = "x86_64")]
pub use x86::{dispatch, has_wide_vectors, unless_old, widest};

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::sync::LazyLock;

    /// `BOARDWRIGHT_PORTABLE=1` forces the fallback, so that any machine can test it.
    static MODERN: LazyLock<bool> = LazyLock::new(|| {
        std::env::var_os("BOARDWRIGHT_PORTABLE").is_none_or(|value| value != "1")
            && is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
    });

    /// `BOARDWRIGHT_PORTABLE=avx2` does without it.
    static WIDE: LazyLock<bool> = LazyLock::new(|| {
        *MODERN
            && std::env::var_os("BOARDWRIGHT_PORTABLE").is_none_or(|value| value != "avx2")
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vbmi2")
    });

    /// Whether the CPU has AVX-512 with BW and VBMI2, and all that `dispatch` uses.
    #[inline(always)]
    pub fn has_wide_vectors() -> bool {
        *WIDE
    }

    #[inline(always)]
    pub fn dispatch<R>(work: impl FnOnce() -> R) -> R {
        if *MODERN {
            // SAFETY: `MODERN` holds only if the CPU has every feature that `modern` enables.
            // The gain is in docs/performance.md.
            unsafe { modern(work) }
        } else {
            portable(work)
        }
    }

    #[inline(always)]
    pub fn unless_old<R>(work: impl FnOnce() -> R) -> Option<R> {
        // SAFETY: as in `dispatch`.
        if *MODERN { Some(unsafe { modern(work) }) } else { None }
    }

    /// As `dispatch`, for work that fills 512-bit vectors.
    #[inline(always)]
    pub fn widest<R>(work: impl FnOnce() -> R) -> R {
        if has_wide_vectors() {
            // SAFETY: the CPU has the one feature that `wide` enables.
            unsafe { wide(work) }
        } else {
            dispatch(work)
        }
    }

    #[target_feature(enable = "avx512f")]
    fn wide<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    fn modern<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(never)]
    fn portable<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
}
