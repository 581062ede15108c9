//! Lets the MinGW build start under Wine 8, which Debian 12 ships and which lacks `bcryptprimitives.dll`.
//!
//! Only `ProcessPrng` is imported from it. With that function and its import slot defined here, the linker asks for
//! no such DLL, and random bytes come from `RtlGenRandom`, which every Windows has.

#[link(name = "advapi32")]
unsafe extern "system" {
    #[link_name = "SystemFunction036"]
    fn RtlGenRandom(buffer: *mut u8, length: u32) -> u8;
}

#[unsafe(export_name = "ProcessPrng")]
unsafe extern "system" fn process_prng(buffer: *mut u8, length: usize) -> i32 {
    // SAFETY: the caller gives a buffer of this length to write to.
    u32::try_from(length).map_or(0, |length| unsafe { RtlGenRandom(buffer, length) }.into())
}

#[used]
#[unsafe(export_name = "__imp_ProcessPrng")]
static IMPORT: unsafe extern "system" fn(*mut u8, usize) -> i32 = process_prng;
