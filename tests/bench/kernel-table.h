#pragma once

/* Prints how much faster each AVX2 kernel is than the portable one. */
void kernel_table (void);
