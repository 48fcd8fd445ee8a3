// Hexadecimal digits, as escapes have them.
#pragma once

// -1 for any other byte.
static inline int hex_digit_value(char byte)
{
    if (byte >= '0' && byte <= '9')
        return byte - '0';
    return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'f' ? (byte | 0x20) - 'a' + 10 : -1;
}
