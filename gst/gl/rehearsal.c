/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "gl/rehearsal.h"

#include "core/debug.h"
#include "passes/pass.h"

static void
stand_in (LfxGlContext *context, LfxTexture *texture, const GstVideoInfo *info)
{
  *texture = (LfxTexture){ 0 };
  lfx_texture_reserve (texture, context, lfx_texels_of (info), info->width,
      GST_VIDEO_INFO_FIELD_HEIGHT (info));
}

static void
draw_all (const LfxRehearsal *self, LfxGlContext *context, gpointer state)
{
  LfxFrameParams frame = *self->frame;
  LfxMask none = { LFX_MASK_ABSENT };

  frame.readings = NULL;
  frame.restart = TRUE;
  frame.elapsed = 0;
  context->frame = &frame;
  context->mask = frame.still_mask ? &frame.still_mask->mask
      : self->mask                 ? self->mask
                                   : &none;
  stand_in (context, &context->input, self->info);
  stand_in (context, &context->output, self->info);
  if (context->mask->state == LFX_MASK_PRESENT)
    stand_in (context, &context->mask_texture, &context->mask->info);

  for (guint i = 0; i <= self->previews->len && !context->error; i++) {
    frame.params = i > 0 ? self->previews->pdata[i - 1] : self->frame->params;
    context->signal = lfx_signal_of (&frame, self->info, context->mask);
    if (frame.params->mix > 0)
      lfx_gl_renderer_run (self->renderer, state, context);
  }
  context->frame = NULL;
  context->mask = NULL;
}

void
lfx_rehearsal_run (const LfxRehearsal *self)
{
  g_autoptr (GHashTable) textures = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) layers = g_hash_table_new (NULL, NULL);
  /* The copy shares the programs, and has textures and errors of its own. */
  LfxGlContext context = *self->context;

  if (context.error)
    return;
  context.is_rehearsal = TRUE;
  context.is_animated = self->previews->len > 0;
  context.textures = textures;
  context.layers = layers;

  lfx_gl_context_begin_frame (&context);
  draw_all (self, &context, self->state);
  lfx_gl_context_end_frame (&context);
  lfx_textures_release_all (&context);
  if (context.error)
    GST_DEBUG ("stopped compiling ahead: %s", context.error->message);
  g_clear_error (&context.error);
  g_clear_error (&context.warning);
}
