//! Choosing vector instructions at run time.
//!
//! Kernels are plain loops marked `#[inline(always)]`. Running one through [`Simd::run`]
//! compiles a copy of it for each instruction set, and every copy gives the same bits.

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(InstructionSet);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum InstructionSet {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Simd {
    /// Every set that runs here, the best last.
    pub fn available() -> Vec<Simd> {
        let sets = [
            (InstructionSet::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (InstructionSet::Avx2, has_avx2()),
            #[cfg(target_arch = "x86_64")]
            (InstructionSet::Avx512, has_avx512()),
        ];
        let running = sets.into_iter().filter(|&(_, runs)| runs);
        running.map(|(set, _)| Simd(set)).collect()
    }

    pub(crate) fn best() -> Simd {
        Simd::available()
            .pop()
            .unwrap_or(Simd(InstructionSet::Portable))
    }

    pub(crate) fn name(self) -> &'static str {
        match self.0 {
            InstructionSet::Portable => "portable code",
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => "AVX2",
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => "AVX-512",
        }
    }

    /// Runs `kernel`, which must be an `#[inline(always)]` closure, compiled for this set.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(crate) fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        match self.0 {
            InstructionSet::Portable => portable(kernel),
            // SAFETY: a `Simd` comes only from `available`, which detected these features.
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => unsafe { avx2(kernel) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => unsafe { avx512(kernel) },
        }
    }
}

/// Starts to bring something into the cache, where the processor can be told to.
#[inline(always)]
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code)]
    // SAFETY: every x86-64 processor has this instruction, and it only gives a hint.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    let _ = item;
}

#[inline(never)]
fn portable<T>(kernel: impl FnOnce() -> T) -> T {
    kernel()
}

/// Whether the processor has every feature that [`avx2`] enables.
#[cfg(target_arch = "x86_64")]
fn has_avx2() -> bool {
    use std::is_x86_feature_detected as has;
    has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt")
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn avx2<T>(kernel: impl FnOnce() -> T) -> T {
    kernel()
}

/// Whether the processor has every feature that [`avx512`] enables.
#[cfg(target_arch = "x86_64")]
fn has_avx512() -> bool {
    use std::is_x86_feature_detected as has;
    has_avx2() && has!("avx512f") && has!("avx512bw") && has!("avx512dq") && has!("avx512vl")
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl")]
fn avx512<T>(kernel: impl FnOnce() -> T) -> T {
    kernel()
}
