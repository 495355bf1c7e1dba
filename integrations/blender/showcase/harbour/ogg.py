"""An encoder gives each Ogg stream a random serial number, which would change every sound's file at each build."""

import struct

# The places of a page's fields, from RFC 3533.
SERIAL = 14
CHECKSUM = 22
SEGMENT_COUNT = 26
SEGMENT_SIZES = 27
POLYNOMIAL = 0x1_04C1_1DB7


def with_fixed_serial(data: bytes) -> bytes:
    pages = []
    while data:
        sizes = data[SEGMENT_SIZES : SEGMENT_SIZES + data[SEGMENT_COUNT]]
        page = bytearray(data[: SEGMENT_SIZES + len(sizes) + sum(sizes)])
        struct.pack_into("<I", page, SERIAL, 1)
        struct.pack_into("<I", page, CHECKSUM, 0)
        struct.pack_into("<I", page, CHECKSUM, _checksum(page))
        pages.append(page)
        data = data[len(page) :]
    return b"".join(pages)


def _checksum(page: bytearray) -> int:
    remainder = 0
    for byte in page:
        remainder ^= byte << 24
        for _ in range(8):
            remainder <<= 1
            if remainder >> 32:
                remainder ^= POLYNOMIAL
    return remainder
