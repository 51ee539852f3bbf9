/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Comes before the C that orcc writes, and keeps ORC to SSE on x86. The AVX2 of
 * 0.4.35 to 0.4.41 encodes float operations on the upper registers wrongly, and
 * on processors that have AVX2 the translations are faster. */
#pragma once

#include <glib.h>
#include <orc/orc.h>

static inline OrcCompileResult
lfx_orc_compile (OrcProgram *program)
{
  OrcTarget *target = orc_target_get_default ();

  if (target && g_str_has_prefix (orc_target_get_name (target), "avx"))
    target = orc_target_get_by_name ("sse");
  return orc_program_compile_for_target (program, target);
}

#define orc_program_compile lfx_orc_compile
