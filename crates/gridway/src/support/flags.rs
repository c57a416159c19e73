//! Eight flags as eight bytes or as eight bits, the first lowest.

/// Each byte must be 0 or 1. The multiply gathers them in its top byte.
#[inline(always)]
pub(crate) fn pack_flags(flags: [u8; 8]) -> u8 {
    (u64::from_le_bytes(flags).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// Copies the bits to every byte, keeps one in each, and carries that to the byte's top.
#[inline(always)]
pub(crate) fn unpack_flags(bits: u8) -> [u8; 8] {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let kept = (u64::from(bits) * EACH_BYTE) & 0x8040_2010_0804_0201;
    ((kept + 0x7f * EACH_BYTE) >> 7 & EACH_BYTE).to_le_bytes()
}
